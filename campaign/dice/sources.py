"""Where die faces come from (T11). A rule cannot tell one source from another."""

import random
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from campaign.dice.checks import Check, Roll, Throw
from campaign.dice.formula import Formula
from campaign.dice.rerolls import Attempt, Payment
from campaign.lines import Phrase, Reader
from campaign.refusal import Refusal
from campaign.words import count, listing


class Face(NamedTuple):
    # The key of its roll. The first release recorded the roll's label.
    key: str
    sides: int
    value: int
    typed: bool


class DieNeeded(Refusal):
    def __init__(self, sides: int, label: Phrase, secret: bool = False) -> None:
        self.sides, self.label, self.secret = sides, label, secret
        super().__init__(f"One more die is needed: roll a d{sides} for {label}, and add it.", "dice")


class Dice:
    """A `secret` roll is one that the players may not know of."""

    rolled_openly = False
    # A secret roll has had an open result. Asking a player for what follows would tell of it unsaved.
    sprang_a_secret = False
    paid: Sequence[Payment] = ()

    def __init__(self) -> None:
        self.faces: list[Face] = []
        self._attempts: list[str] = []

    def attempt(self, kind: str) -> Attempt:
        """Mark that a roll comes next which can be made again. It is known by its place among its kind."""
        self._attempts.append(kind)
        key = f"{kind}{self._attempts.count(kind)}"
        numbers = [payment.number for payment in self.paid if payment.key == key]
        times = max(numbers, default=0)
        return Attempt(kind, times, len(numbers), Payment(key, len(self.faces), times + 1))

    def draw(self, sides: int, label: Phrase, secret: bool) -> Face:
        raise NotImplementedError

    def finish(self) -> None:
        """The action is over."""

    def face(self, sides: int, label: Phrase, secret: bool) -> int:
        self.rolled_openly |= not secret
        self.faces.append(self.draw(sides, label, secret))
        return self.faces[-1].value

    def check(self, check: Check, secret: bool = False) -> Roll:
        return check.judge(check.cup.throw(lambda sides: self.face(sides, check.label, secret)))

    def effect(self, formula: Formula, label: Phrase, secret: bool = False) -> Throw:
        faces = [self.face(formula.sides, label, secret) for _ in range(formula.dice)]
        value = sum(faces) + formula.added
        shown = f"{formula}, showing {listing(map(str, faces))} = {value}" if faces else ""
        return Throw(value, shown.replace("-", "−"))


class ServerDice(Dice):
    def __init__(self, chance: random.Random | None = None) -> None:
        super().__init__()
        self.chance = chance or random.SystemRandom()

    def draw(self, sides: int, label: Phrase, secret: bool) -> Face:
        return Face(label.key, sides, self.chance.randint(1, sides), typed=False)


class TypedDice(ServerDice):
    """Faces of real dice. A player is never asked for a secret roll, which would betray it."""

    def __init__(self, typed: Iterable[int], by_gm: bool = True) -> None:
        super().__init__()
        self.left = list(typed)
        self.by_gm = by_gm

    def draw(self, sides: int, label: Phrase, secret: bool) -> Face:
        if not self.by_gm and (secret or self.sprang_a_secret):
            return super().draw(sides, label, secret)
        if not self.left:
            raise DieNeeded(sides, label)
        value = self.left.pop(0)
        if value > sides:
            raise Refusal(f"The d{sides} for {label} cannot show {value}.", "dice")
        return Face(label.key, sides, value, typed=True)

    def finish(self) -> None:
        if self.left and (self.by_gm or not self.sprang_a_secret):
            spare = listing(map(str, self.left))
            used = count(sum(face.typed for face in self.faces), "face")
            raise Refusal(f"This needs only {used}. Remove the {spare}.", "dice")


class NoDice(Dice):
    """For running the rules where nothing may be rolled."""

    def draw(self, sides: int, label: Phrase, secret: bool) -> Face:
        raise DieNeeded(sides, label, secret)


class RecordedDice(Dice):
    """The faces that an event had, each for the roll that it was thrown for. Others come from `then`.

    A roll that was never made takes a face of the `spare` rolls first, if one is of its kind of die.
    """

    def __init__(self, recorded: Iterable[list], then: Dice, spare: Collection[str] = ()) -> None:
        super().__init__()
        self.left = [Face(*face) for face in recorded]
        self.then, self.spare, self.made = then, spare, {face.key for face in self.left}
        self.asked: set[str] = set()

    def draw(self, sides: int, label: Phrase, secret: bool) -> Face:
        own = {label.key} & self.made or {Reader(is_gm=True).say(label)} & self.made
        self.asked |= own
        keys = own or self.spare
        face = next((face for face in self.left if face.sides == sides and face.key in keys), None)
        if not face:
            return self.then.draw(sides, label, secret)
        self.left.remove(face)
        return face._replace(key=label.key)

    def finish(self) -> None:
        self.then.finish()
