"""A death that no extreme of luck brings: some checks must pass, or time would stop, and others fail."""

from collections.abc import Hashable
from contextlib import suppress

from campaign.dice import Check, Dice, Throw
from campaign.play.action import Action
from campaign.refusal import Refusal
from campaign.time.clock import NEVER
from characters.models import Character
from health.outlook.dice import Chances, Choosing, Loaded, Luck
from health.outlook.forks import keep_loaded, stand_in
from health.outlook.snapshot import Snapshot

# For one character. It keeps the worst case to about a second.
MOST_ROLLS = 10_000


class Fruitless(Exception):
    pass


class Failing(Choosing):
    """Fails every check but those that `passes` numbers. The other dice, such as damage, are lowest."""

    def __init__(self, action: Action, passes: tuple[int, ...], seen: set[Hashable], until: int) -> None:
        super().__init__()
        self.party, self.passes, self.seen, self.until = action.party, passes, seen, until
        self.moments: list[int] = []
        # The checks that no earlier run has come to in the same state.
        self.new: list[int] = []

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        if not check:
            return chances[0][0]
        number, now = len(self.rolls), self.party.now
        self.moments.append(now)
        if number > max(self.passes, default=-1):
            state = now, self.moments.count(now), *(Snapshot(one).key for one in self.party.characters)
            if state in self.seen or now > self.until:
                raise Fruitless
            self.seen.add(state)
            self.new.append(number)
        return chances[-1 if number in self.passes else 0][0]


def _dies_at(action: Action, double: Action, character: Character, dice: Dice) -> int:
    twin, lines = double.party.twin(character), double.party.log.lines
    with suppress(Refusal, Fruitless):
        double.run(dice)
    keep_loaded(action.party, double.party)
    return next((one.at for one in lines if one.character is twin and one.story == "died"), NEVER)


def _dies_if_not_stopped(action: Action, character: Character) -> int:
    """When failing every check would kill, if no other harm to them stopped the clock. None is sooner."""
    moments = []
    # A disease caught meanwhile keeps its slow harms. A death that moves with the other dice is by those.
    for high in (True, False):
        double = stand_in(action, [character], until_fit=False)
        twin = double.party.twin(character)
        twin.patient.stops_time = False
        twin.patient.forget_slow_harms()
        moments.append(_dies_at(action, double, character, Loaded(Luck(passes=False, high=high))))
    return max(moments)


def earliest_death(action: Action, character: Character, until: int) -> int:
    """NEVER if no luck brings it by `until`. Each run that fails to kill is tried with one more pass."""
    soonest, found, rolls = _dies_if_not_stopped(action, character), NEVER, 0
    seen: set[Hashable] = set()
    pending: list[tuple[int, ...]] = [()]
    until = min(until, NEVER - 1)
    while pending and soonest <= until:
        if rolls > MOST_ROLLS:
            return soonest  # What has not been ruled out must be warned of.
        passes, double = pending.pop(), stand_in(action, [character], until_fit=False)
        dice = Failing(double, passes, seen, until)
        if (at := _dies_at(action, double, character, dice)) <= until:
            found, until = at, at - 1
        rolls += len(dice.rolls)
        pending += [(*passes, number) for number in dice.new]
    return found
