"""B1: which of an action's skill checks have a hero point, declared beforehand or spent afterwards."""

from collections.abc import Iterator

from campaign.dice import Roll
from campaign.lines import Phrase
from campaign.play.log import Offer
from characters.models import Character
from health.battleaxe.rolls import HERO_DIE

CHOICE = "hero"
# An event's choice is a short text, which has to list them all.
MOST_AFTERWARDS = 6


class HeroPointChecks:
    """Numbers the skill checks of one action. The choice "hero 0 2" puts a point on the first and third."""

    def __init__(self, declared: bool = False, choice: str = "") -> None:
        self.afterwards = [int(number) for number in choice.split()[1:]]
        self.numbers = {*self.afterwards, *([0] if declared else [])}
        self.checks: dict[int, tuple[Character | None, Roll]] = {}
        self.next = 0

    @property
    def on_next_check(self) -> bool:
        return self.next in self.numbers

    def skip(self) -> None:
        """Pass over a check that an earlier point could bring on, so later ones keep their numbers."""
        self.next += 1

    def note(self, roller: Character | None, roll: Roll) -> None:
        """`roller` is None where no point is left to spend."""
        self.checks[self.next] = roller, roll
        self.next += 1

    def close(self, winner: Character | None) -> None:
        """No point could better the checks of one who has won outright."""
        self.checks = {n: (None if one is winner else one, roll) for n, (one, roll) in self.checks.items()}

    def offers(self) -> Iterator[tuple[Character, Offer]]:
        """Dice are matched by key, so of checks with one key only those after a point spent are open."""
        if len(self.afterwards) >= MOST_AFTERWARDS:
            return
        open_checks: dict[tuple[int, Phrase], tuple[int, Character]] = {}
        last_spent = {roll.check.label.key: n for n, (_, roll) in self.checks.items() if n in self.numbers}
        for number, (roller, roll) in self.checks.items():
            if roller and number > last_spent.get(roll.check.label.key, -1) and _could_be_bettered(roll):
                open_checks.setdefault((id(roller), roll.check.label), (number, roller))
        for (_, check), (number, roller) in open_checks.items():
            label = "Spend a hero point" + (f" on {check}" if len(self.checks) > 1 else "")
            yield roller, Offer(" ".join(map(str, [CHOICE, *self.afterwards, number])), label)


def _could_be_bettered(roll: Roll) -> bool:
    steps = roll.check.steps
    within_reach = any(roll.total < least <= roll.total + HERO_DIE for least, _ in steps)
    return not roll.throw.botched and (within_reach or not steps)
