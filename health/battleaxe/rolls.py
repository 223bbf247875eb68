"""B1-B3: the dice of a check, and success levels."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from campaign.dice import Band, Check, Throw
from campaign.lines import LineKind, Phrase
from campaign.words import Parts

HERO_DIE = 10
FAILURE = Band("failure", "Failure")
SUCCESS = Band("success", "Success")
# An opposed check has only its total.
OPPOSED = Band("", "")

NEEDS = LineKind("battleaxe.needs", "needs {least}")
CHECK = LineKind("battleaxe.check", "{who}’s {name:?{name}|{skill} check}")


class Eights(NamedTuple):
    """One or two d8, and a d10 after them for a hero point. Only a `skill` check may have one."""

    dice: int = 2
    hero: bool = False
    skill: bool = True

    @property
    def sides(self) -> list[int]:
        return [8] * self.dice + [HERO_DIE] * self.hero

    def is_bodge(self, faces: Sequence[int]) -> bool:
        return not self.hero and list(faces) == [1, 1]

    def throw(self, face: Callable[[int], int]) -> Throw:
        faces = [face(sides) for sides in self.sides]
        shown = f"{self.dice}d8 ({' + '.join(map(str, faces[: self.dice]))})"
        if self.hero:
            shown += f" + hero point {faces[-1]}"
        bodge = self.is_bodge(faces)
        return Throw(sum(faces), f"a bodge: {shown}" if bodge else shown, bodge)

    def chances(self) -> list[tuple[Throw, float]]:
        return _chances(self)


@cache
def _chances(cup: Eights) -> list[tuple[Throw, float]]:
    throws = product(*(range(1, sides + 1) for sides in cup.sides))
    ways = Counter(Throw(sum(faces), botched=cup.is_bodge(faces)) for faces in throws)
    return [(throw, number / ways.total()) for throw, number in sorted(ways.items())]


def success_level(margin: int, bands: Sequence[int]) -> int:
    """`bands` holds the least margin of each level from 1 up."""
    return bisect_right(bands, margin)


def against(
    label: Phrase, cup: Eights, parts: Parts, difficulty: int | None, bands: Sequence[int] = ()
) -> Check:
    """Give `bands` only where the success level matters. With no difficulty the check is opposed."""
    if difficulty is None:
        return Check(label, cup, parts, OPPOSED)
    steps = [
        (difficulty + margin, Band(SUCCESS.key, f"Success, level {level}", level) if bands else SUCCESS)
        for level, margin in enumerate([0, *bands])
    ]
    return Check(label, cup, parts, FAILURE, steps, NEEDS(least=difficulty), botch="Bodge")
