"""Correct this: play an action as corrected, and the later ones with their own dice."""

from django.http import QueryDict

from campaign.chronicle.replay import form_of, fresh_dice, own_dice
from campaign.chronicle.rewrite import Rewrite
from campaign.chronicle.versions import lives_outside_play, play_since, rewind
from campaign.dice import Dice, RecordedDice, TypedDice
from campaign.dice.sources import NoDice
from campaign.forms.fields import Faces, PickMany
from campaign.lines import LineKind
from campaign.models import Event
from campaign.play.action import Action
from campaign.play.pipeline import Invalid
from campaign.play.script import as_posted
from campaign.play.stores import Draft
from campaign.refusal import Refusal

# The form shows the faces of an event that rolled no more than this.
MOST_FACES_SHOWN = 30
NO_CHANGE = "That changes nothing. Change a figure, or cancel."


class Correction(Rewrite):
    headline = LineKind("corrected", "The GM corrects an entry of {when:moment}.")

    def form(self, data: QueryDict | None = None) -> Action:
        """The action's form against the state before it, filled in as it was unless there is `data`."""
        draft = Draft(self.event.campaign_id)
        rewind(self.to_play(), draft)
        action = form_of(self.event, draft, self._as_entered() if data is None else data)
        action.is_valid()
        return action

    def attempt(self, data: QueryDict, *, to_keep: bool) -> None:
        super().attempt(data, to_keep=to_keep)
        if self.saved or self.edits:
            return
        # An entry of the first release comes out otherwise merely by being played again.
        is_old = self.is_of_first_release(self.event)
        shows = self.retold or self.skipped or self.differences.of_the_clock or self.differences.characters
        if is_old or not shows:
            raise Refusal(NO_CHANGE)

    def to_play(self) -> list[Event]:
        self.event.refresh_from_db()
        if not self.event.has_record:
            raise Refusal("This was recorded before an import, and can no longer be corrected.")
        if not self.event.stands:
            raise Refusal("This has been undone, so there is nothing to correct.")
        return play_since(self.event)

    def play_all(self, data: QueryDict) -> str:
        original, action = (form_of(self.event, self.draft, one) for one in (self._as_entered(), data))
        if not action.is_valid():
            raise Invalid(action)
        self.edits = edits_between(original, action)
        finds = _finds(action, self._dice_for(action))
        # Playing again does not rewrite a herb, so one found as something else is a new herb.
        anew = {label for label, _ in finds} if finds and finds != self._finds_as_entered(original) else set()
        kept = [change for change in self.event.changes if change[0] not in anew]
        if not self.play(self.event, action, self._dice_for(action), kept):
            raise Refusal(NO_CHANGE)
        for event in self.events[1:]:
            self.play_later(event)
        return self.edits

    def _as_entered(self) -> QueryDict:
        data = as_posted(self.event.inputs)
        if len(self.event.faces) <= MOST_FACES_SHOWN:
            data["dice"] = " ".join(str(value) for _, _, value, _ in self.event.faces)
        return data

    def _dice_for(self, action: Action) -> Dice:
        recorded, typed = self.event.faces, action.cleaned_data.get("dice")
        if typed and typed != [value for _, _, value, _ in recorded]:
            return TypedDice(typed)
        return own_dice(self.event, action, fresh_dice(self.event))

    def _finds_as_entered(self, original: Action) -> list[tuple[str, list]]:
        try:
            return _finds(original, RecordedDice(self.event.faces, NoDice())) if original.is_valid() else []
        except Refusal:
            return []


def _finds(action: Action, dice: Dice) -> list[tuple[str, list]]:
    """The herbs and the like that `action` would make, with the columns that undo leaves alone."""
    if action.moves_time:
        return []
    rows = [row for _, siblings in action.rehearse(dice).walk() for row in siblings if row.pk is None]
    return [
        (row._meta.label, [row.serializable_value(name) for name in row.outside_undo])
        for row in rows
        if lives_outside_play(type(row))
    ]


def edits_between(was: Action, now: Action) -> str:
    """What differs between two fillings of a form, such as "Bleeding a round 5 → 3"."""

    def in_words(action: Action, name: str) -> str:
        value = action.cleaned_data.get(name)
        if isinstance(action.fields[name], PickMany | Faces):
            return ", ".join(map(str, value or ["none"]))
        return action.in_words(name, value)

    was.full_clean()
    names = [field.name for field in now.visible_fields() if field.name in was.fields]
    values = [(now[name].label, in_words(was, name), in_words(now, name)) for name in names]
    return "; ".join(f"{label} {old} → {new}" for label, old, new in values if old != new)
