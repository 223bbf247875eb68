"""Redo once play has moved on: undone actions go back in their places, and later ones are played again."""

import copy

from django.http import QueryDict

from campaign.chronicle.correction import Correction, edits_between
from campaign.chronicle.replay import form_of, fresh_dice, own_dice
from campaign.chronicle.rewrite import Rewrite
from campaign.chronicle.undo import undone_with
from campaign.chronicle.versions import play_since
from campaign.lines import LineKind
from campaign.models import Event, Member
from campaign.play.pipeline import Invalid
from campaign.refusal import Refusal
from campaign.words import count

BROUGHT_BACK = LineKind("brought_back", "The GM brings back an entry of {when:moment}.")
NO_FIT = "This does not fit the story as it now stands."


class LateRedo(Rewrite):
    """An undone correction is made anew from what it kept, since its versions fit only the play of then."""

    def __init__(self, event: Event, member: Member) -> None:
        super().__init__(event, member)
        self.tapped = event
        self.corrects = False

    def to_play(self) -> list[Event]:
        self.tapped.refresh_from_db()
        if self.tapped.stands:
            raise Refusal("This has been redone already.")
        together = undone_with(self.tapped)
        self.undone = [event for event in together if not event.is_correction]
        self.version: Event | None = None
        for correction in (event for event in together if event.is_correction):
            self.undone += _brought_back_by(correction)
            self.version = _entered_by(correction)
        entry = self.version and self.version.version_of
        if entry and not entry.stands:
            if self.tapped.is_correction:
                raise Refusal("The entry that this corrected has been undone. Redo that first.")
            entry = self.version = None
        if not (wanted := [entry, *self.undone] if entry else self.undone):
            raise Refusal("All that this brought back is in the story already.")
        first = min(wanted, key=lambda event: event.pk)
        return sorted({*play_since(first), *wanted}, key=lambda event: event.pk)

    def play_all(self, data: QueryDict) -> str:
        edits = None
        for event in self.events:
            if self.version and event.pk == self.version.version_of_id:
                self.event, edits = event, self._correct(event, self.version)
            else:
                self.play_later(event)
        self.corrects = edits is not None
        self.headline = Correction.headline if self.corrects else BROUGHT_BACK
        if edits is not None:
            return edits
        if not self.revived:
            reasons = (f"{NO_FIT} {step.reason}" for step in self.skipped if step.event in self.undone)
            raise Refusal(next(reasons, "The entry already stands as this corrected it."))
        self.event = self.revived[0] if self.tapped.is_correction else self.tapped
        return f"{count(len(self.revived), 'action')} redone"

    def _correct(self, event: Event, version: Event) -> str | None:
        """Play `event` as `version` has it. Returns the edits in words, or None if it comes out the same."""
        entered = copy.copy(event)
        entered.inputs, entered.faces, entered.changes = version.inputs, version.faces, version.changes
        try:
            original, action = form_of(event, self.draft), form_of(entered, self.draft)
            if not action.is_valid():
                raise Invalid(action)
            edits, dice = edits_between(original, action), own_dice(entered, action, fresh_dice(event))
            return edits if self.play(event, action, dice, version.changes) else None
        except Refusal as refusal:
            raise Refusal(f"{NO_FIT} {refusal}") from None

    def is_agreed(self, data: QueryDict) -> bool:
        """There is nothing to ask if every line of the chronicle stays as it was."""
        return not (self.corrects or self.skipped or self.retold) or super().is_agreed(data)


def _entered_by(correction: Event) -> Event | None:
    """What an undone correction keeps of the entry that it corrected. A late Redo corrected none."""
    if correction.lines.filter(kind=BROUGHT_BACK.key).exists():
        return None
    return Event.objects.filter(kept_by=correction, version_of__isnull=False).order_by("version_of").first()


def _brought_back_by(correction: Event) -> list[Event]:
    """Those that its undo took away again, and that are still gone."""
    ids = [pk for pk, undone_at in correction.inputs.items() if undone_at != correction.revision]
    gone = Event.objects.filter(pk__in=ids, undone_at__isnull=False)
    return list(gone.select_related("member"))
