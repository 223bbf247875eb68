"""What a correction keeps of the events that it rewrites, so that it can be undone and redone."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q

from campaign.models import Binnable, Event, Line, State
from campaign.models.chronicle import CORRECTION, overlap
from campaign.play.saving import Change, reapply, revert
from campaign.refusal import Refusal

LONGEST_REWIND = 500
# What differs between two versions of an event, besides their lines.
VERSIONED = (
    *("at", "rolled", "typed", "secret_dice", "corrected"),
    *("inputs", "offers", "faces", "changes", "subjects"),
)


def play_since(event: Event) -> list[Event]:
    """`event` and the standing events after it that touch game state, oldest first."""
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


@contextmanager
def rewound(event: Event) -> Iterator[list[Event]]:
    """Put game state back to just before `event`, for playing what was reverted again."""
    # A note touches no game state, so nothing after it is in its way.
    events = play_since(event) if event.subjects else [event]
    standing = [one for one in events if one.stands]
    made = [change for one in standing for change in map(Change._make, one.changes) if change.created]
    binned = []
    for change in made:
        model = Event._meta.apps.get_model(change.model)
        if lives_outside_play(model) and model.objects.filter(pk=change.pk, binned=True).exists():
            binned.append(model.objects.filter(pk=change.pk))
    for reverted in reversed(standing):
        revert(reverted.changes)
    yield events
    # Finding it again must not fetch a herb out of the bin that someone has put there since.
    for row in binned:
        row.update(binned=True)


def keep(event: Event, correction: Event) -> None:
    """Set aside `event` as it is now, with its lines."""
    version = copy.copy(event)
    version.pk, version.version_of_id, version.kept_by = None, event.pk, correction
    version.key, version.unseen, version.undone_at = f"{correction.pk}:{event.pk}", False, correction.revision
    Event.objects.bulk_create([version])
    Line.objects.filter(event=event).update(event=version)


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
    kept = list(Event.objects.filter(kept_by=correction).order_by("pk"))
    versions = {version.version_of_id: version for version in kept if version.version_of_id}
    dropped = {event.pk: event for event in kept if not event.version_of_id}
    with rewound(Event.objects.get(pk=min(versions))) as played:
        for pk, event in sorted((dropped | {event.pk: event for event in played}).items()):
            if pk in versions:
                _exchange(event, versions[pk])
            elif pk in dropped:
                event.undone_at = correction.revision if correction.stands else None
                event.undone_by_id = correction.member_id if correction.stands else None
            if event.stands:
                reapply(event.changes)
            if pk in versions or pk in dropped:
                event.save()


def _exchange(event: Event, version: Event) -> None:
    for name in VERSIONED:
        event.__dict__[name], version.__dict__[name] = version.__dict__[name], event.__dict__[name]
    Event.objects.bulk_update([version], VERSIONED)
    current = list(event.lines.values_list("pk", flat=True))
    version.lines.update(event=event)
    Line.objects.filter(pk__in=current).update(event=version)
