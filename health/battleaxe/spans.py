"""Time that an action takes: first aid, a minute's running, a round of a chase."""

from typing import NamedTuple

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.party import Party
from campaign.time.clock import Activity
from characters.models import Character
from health.passing_time import TIME_STOPS, pass_span

CLOCK_MOVES = LineKind(
    "battleaxe.clock_moves", "The clock moves on {time:span}{until:?, to {until:moment}}.", rule="T4"
)


class Spent(NamedTuple):
    party: Party
    rounds: int
    stopped: bool
    was_cut_short: bool = False

    def tell(self, kind: LineKind, busy: list[Character], **values: int) -> None:
        log, span = self.party.log, {"time": self.rounds, "until": self.party.now}
        if all(one.hidden for one in busy):
            log.tell(CLOCK_MOVES, None, None, **span)
        else:
            log.tell(kind, None, None, **span, **values)
        if self.stopped:
            log.tell(TIME_STOPS)


def pass_busy(
    party: Party,
    rounds: int,
    busy: list[Character],
    dice: Dice,
    theirs: str = Activity.STRENUOUS,
    others: str = Activity.LIGHT,
) -> Spent:
    """Those who are `busy` have `theirs` as their activity, even if they are apart."""
    apart = [(one, one.activity) for one in busy if one.apart]
    for one, _ in apart:
        one.activity = theirs
    passed = pass_span(party, rounds, lambda one: theirs if any(one is b for b in busy) else others, dice)
    for one, activity in apart:
        one.activity = activity
    return Spent(party, passed.rounds, passed.stopped, passed.stopped and not passed.only_reminded)
