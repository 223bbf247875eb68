"""Redo once play has moved on: undone actions go back in their places, and later ones are played again."""

from django.http import QueryDict

from campaign.chronicle.rewrite import Rewrite
from campaign.chronicle.undo import undone_with
from campaign.chronicle.versions import play_since
from campaign.lines import LineKind
from campaign.models import Event
from campaign.refusal import Refusal
from campaign.words import count


class LateRedo(Rewrite):
    headline = LineKind("brought_back", "The GM brings back an entry of {when:moment}.")

    def to_play(self) -> list[Event]:
        self.event.refresh_from_db()
        if self.event.stands:
            raise Refusal("This has been redone already.")
        first, *others = [event for event in undone_with(self.event) if not event.is_correction]
        return sorted([*play_since(first), *others], key=lambda event: event.pk)

    def play_all(self, data: QueryDict) -> str:
        for event in self.events:
            self.play_later(event)
        if not self.revived:
            reason = next(step.reason for step in self.skipped if step.event == self.event)
            raise Refusal(f"This does not fit the story as it now stands. {reason}")
        return f"{count(len(self.revived), 'action')} redone"

    def is_agreed(self, data: QueryDict) -> bool:
        """There is nothing to ask if every line of the chronicle stays as it was."""
        return not (self.skipped or self.retold) or super().is_agreed(data)
