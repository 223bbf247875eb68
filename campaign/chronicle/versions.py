"""What a correction keeps of the events that it rewrites, so that it can be undone and redone."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q

from campaign.models import Binnable, Event, Line, State
from campaign.models.event import CORRECTION, overlap
from campaign.play.saving import Change, reapply, revert
from campaign.play.stores import Draft
from campaign.refusal import Refusal

LONGEST_REWIND = 500
# What differs between two versions of an event, besides their lines.
VERSIONED = (
    *("at", "rolled", "typed", "secret_dice", "corrected"),
    *("inputs", "offers", "faces", "changes", "subjects"),
)


def play_since(event: Event) -> list[Event]:
    """`event` and the standing events after it that touch game state, oldest first."""
    if not event.subjects:
        return [event]  # A note touches no game state, so nothing after it is in its way.
    events = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk).standing()
    found = [event]
    for later in events.exclude(action=CORRECTION).select_related("member").order_by("pk").iterator():
        if later.subjects:
            found.append(later)
        if len(found) > LONGEST_REWIND + 1:
            raise Refusal(f"More than {LONGEST_REWIND} actions have followed this one: too many to rewind.")
    return found


def lives_outside_play(model: type[State]) -> bool:
    """Whether such a row, like a herb, is edited and binned on pages of its own."""
    return issubclass(model, Binnable) and "name" in model.outside_undo


def rewind(events: list[Event], draft: Draft) -> None:
    for event in reversed(events):
        if event.stands:
            revert(event.changes, draft)


@contextmanager
def sparing_herbs(events: list[Event]) -> Iterator[None]:
    """What became of the herbs that `events` named outlasts undoing them or playing them again:
    one that has been written about stays in the Herbarium, and one that was put in the bin stays there."""
    made = [Change(*change) for event in events if event.stands for change in event.changes]
    spared = []
    for change in made:
        if change.created and lives_outside_play(change.table):
            row = change.table.objects.filter(pk=change.pk)
            binned, *written = row.values_list("binned", "picture", *change.table.prose).get()
            if binned or any(written):
                spared.append((row, binned))
    yield
    for row, binned in spared:
        row.update(binned=binned)


def keep(events: list[Event], correction: Event) -> None:
    """Set aside `events` as they are now, with their lines."""
    versions = [copy.copy(event) for event in events]
    for version in versions:
        version.key, version.unseen = f"{correction.pk}:{version.pk}", False
        version.pk, version.version_of_id = None, version.pk
        version.kept_by, version.undone_at = correction, correction.revision
    for version in Event.objects.bulk_create(versions):
        Line.objects.filter(event=version.version_of_id).update(event=version)


def turn(event: Event, correction: Event) -> None:
    """Undo `event` if it stands and redo it if not, apart from its changes."""
    if event.stands:
        event.undone_at = correction.inputs.get(str(event.pk), correction.revision)
        event.undone_by_id = correction.member_id
    else:
        event.undone_at = event.undone_by_id = None
    event.unseen = False
    event.save(update_fields=["undone_at", "undone_by", "unseen"])


def require_intact(correction: Event) -> None:
    """The kept versions fit only while the events around them stand as the correction left them."""
    since = correction.revision
    events = Event.objects.filter(campaign=correction.campaign_id, version_of=None)
    newer = events.filter(revision__gt=since, action=CORRECTION).standing()
    if any(overlap(correction.subjects, other) for other in newer.values_list("subjects", flat=True)):
        raise Refusal("A later correction builds on this one. Undo that one first.")
    altered = events.filter(Q(undone_at__gt=since) | Q(revision__gt=since), pk__lt=correction.pk)
    if any(overlap(correction.subjects, other) for other in altered.values_list("subjects", flat=True)):
        raise Refusal(
            "Some of what this played again has since been undone or changed. "
            "Redo that first, or correct the action back."
        )


def switch(correction: Event) -> None:
    """Exchange the events that `correction` rewrote for their other versions: its undo, and its redo."""
    kept = list(Event.objects.filter(Q(kept_by=correction) | Q(pk__in=list(correction.inputs))))
    versions = {version.version_of_id: version for version in kept if version.version_of_id}
    turned = {event.pk: event for event in kept if not event.version_of_id}
    played = play_since(Event.objects.get(pk=min(versions | turned)))
    draft = Draft(correction.campaign_id)
    rewind(played, draft)
    with sparing_herbs(played):
        for pk, event in sorted((turned | {event.pk: event for event in played}).items()):
            if pk in versions:
                _exchange(event, versions[pk])
            if pk in turned:
                turn(event, correction)
            if event.stands:
                reapply(event.changes, draft)
        draft.write()


def _exchange(event: Event, version: Event) -> None:
    for name in VERSIONED:
        event.__dict__[name], version.__dict__[name] = version.__dict__[name], event.__dict__[name]
    Event.objects.bulk_update([event, version], VERSIONED)
    current = list(event.lines.values_list("pk", flat=True))
    version.lines.update(event=event)
    Line.objects.filter(pk__in=current).update(event=version)
