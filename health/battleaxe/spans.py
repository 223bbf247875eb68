"""Time that an action takes: first aid, a minute's running, a round of a chase."""

from typing import NamedTuple

from campaign.dice import Dice
from campaign.play.party import Party
from campaign.time.clock import Activity, spell
from characters.models import Character
from health.passing_time import pass_span


class Spent(NamedTuple):
    party: Party
    rounds: int
    stopped: bool
    was_cut_short: bool = False

    def tell(self, doing: str, rule: str, busy: list[Character]) -> None:
        time, until = spell(self.rounds), self.party.campaign.calendar.moment_name(self.party.now)
        if all(one.hidden for one in busy):
            self.party.log.tell(f"The clock moves on {time}, to {until}.", rule="T4")
        else:
            self.party.log.tell(f"{time} of {doing}, until {until}.", rule=rule)
        if self.stopped:
            self.party.log.tell("Time stops here, so that the table can respond.", rule="T6")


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
