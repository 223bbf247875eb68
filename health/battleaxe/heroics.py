"""B1: which of an action's skill checks have a hero point, declared beforehand or spent afterwards."""

from collections.abc import Iterator

from campaign.dice import Roll
from campaign.play.log import Offer
from characters.models import Character
from health.battleaxe.rolls import HERO_DIE

CHOICE = "hero"
# An event's choice is a short text, which has to list them all.
MOST_AFTERWARDS = 6


class Heroics:
    """Numbers the skill checks of one action. The choice "hero 0 2" puts a point on the first and third."""

    def __init__(self, declared: bool = False, choice: str = "") -> None:
        self.afterwards = [int(number) for number in choice.split()[1:]]
        self.numbers = {*self.afterwards, *([0] if declared else [])}
        self.checks: list[tuple[Character | None, Roll]] = []

    @property
    def on_next_check(self) -> bool:
        return len(self.checks) in self.numbers

    def note(self, roller: Character | None, roll: Roll) -> None:
        """`roller` is None where no point is left to spend."""
        self.checks.append((roller, roll))

    def close(self, winner: Character | None) -> None:
        """No point could better the checks of one who has won outright."""
        self.checks = [(None if roller is winner else roller, roll) for roller, roll in self.checks]

    def offers(self) -> Iterator[tuple[Character, Offer]]:
        """Only checks after the last point spent are open, so that each d10 stays with its check."""
        if len(self.afterwards) >= MOST_AFTERWARDS:
            return
        open_checks: dict[tuple[int, str], tuple[int, Character]] = {}
        for number, (roller, roll) in enumerate(self.checks):
            if roller and number > max(self.numbers, default=-1) and _could_be_bettered(roll):
                open_checks.setdefault((id(roller), roll.check.label), (number, roller))
        for (_, check), (number, roller) in open_checks.items():
            label = "Spend a hero point" + (f" on {check}" if len(self.checks) > 1 else "")
            yield roller, Offer(" ".join(map(str, [CHOICE, *self.afterwards, number])), label)


def _could_be_bettered(roll: Roll) -> bool:
    steps = roll.check.steps
    within_reach = any(roll.total < least <= roll.total + HERO_DIE for least, _ in steps)
    return not roll.throw.botched and (within_reach or not steps)
