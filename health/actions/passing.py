"""What every action that passes time shares."""

from typing import Any

from campaign.dice import Dice
from campaign.lines import LineKind, Phrase
from campaign.play.action import Action
from health.passing_time import TIME_STOPS, Passed, Plan, pass_span

SHORT_BY = LineKind("short_by", "with {left:span} still to go")


class Passing(Action):
    rolls = moves_time = True

    def is_over(self) -> bool:
        """Whether what the span waits for has come."""
        return False

    def short_by(self, left: int) -> Phrase:
        return SHORT_BY(left=left)

    def tell_stop(self, left: int) -> None:
        """The same words whatever the cause, which may be the GM's secret."""
        if left:
            self.party.log.tell(TIME_STOPS, short_by=self.short_by(left))

    def pass_and_tell(self, rounds: int, plan: Plan, dice: Dice, kind: LineKind, **values: Any) -> Passed:
        headline = self.party.log.tell(kind, **values)
        passed = pass_span(self.party, rounds, plan, dice, self.member.is_gm, self.is_over)
        headline.fill(time=passed.rounds, until=self.party.now)
        self.tell_stop(0 if self.is_over() else rounds - passed.rounds)
        return passed
