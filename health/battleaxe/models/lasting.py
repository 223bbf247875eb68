"""What lasts: scars, missing parts and training (B20, B21)."""

from typing import Any, cast

from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import fold
from health.battleaxe.columns import LIFE
from health.battleaxe.models.grid import Grid
from health.battleaxe.models.mark import BodyMark
from health.battleaxe.models.sheet import MOST_WOUNDS

MOST_MISSING = 30

MAY_SCAR = LineKind("battleaxe.may_scar", "{who}’s hurt ({part}) may leave a scar.", rule="B20")
MARKED = LineKind(
    "battleaxe.marked",
    "{who} {missing:?is missing a part|bears a scar} ({part}){words:?: {words}}.",
    rule="B20",
)
UNMARKED = LineKind("battleaxe.unmarked", "{who} bears no mark ({part}).", rule="B20")
TRAINED = LineKind(
    "battleaxe.trained",
    "{who} gains {points} stamina: {reason}.",
    "Bought {was} + {points} = {now}{locked:?, with {locked} lost to locks} → {standing}",
    tone="good",
    rule="B21",
)


class Lasting(Grid):
    marks: list[BodyMark]

    class Meta:
        abstract = True

    def draw_consequences(self) -> None:
        super().draw_consequences()
        if not self.lost[LIFE]:
            self._offer_scars()

    def _offer_scars(self) -> None:
        for hurt in [hurt for hurt in self.hurts if hurt.may_scar]:
            hurt.may_scar = False
            if hurt.part and not (self.character.foe or self.character.dead):
                self._add_mark(hurt.part)
                self.tell(MAY_SCAR, part=hurt.part)
            if not hurt.still_counts:
                self.hurts.remove(hurt)

    @property
    def offered_scar(self) -> BodyMark | None:
        return next((mark for mark in self.marks if mark.is_offered), None)

    def _add_mark(self, part: str, missing: bool = False) -> BodyMark:
        self.marks.append(BodyMark(patient=cast(Any, self), part=part, at=self.party.now, missing=missing))
        return self.marks[-1]

    def word_mark(self, mark: BodyMark, words: str) -> None:
        mark.words = words
        self.tell(MARKED, missing=mark.missing, part=mark.part, words=words)

    def drop_mark(self, mark: BodyMark) -> None:
        self.marks.remove(mark)
        self.tell(UNMARKED, part=mark.part)

    def lose_part(self, part: str, words: str) -> None:
        missing = [fold(mark.part) for mark in self.marks if mark.missing]
        if fold(part) in missing:
            raise Refusal(f"{self} is already missing that.", "part")
        if len(missing) >= MOST_MISSING:
            raise Refusal(f"A sheet holds at most {MOST_MISSING} missing parts.")
        self.word_mark(self._add_mark(part, missing=True), words)

    def train(self, points: int, reason: str) -> None:
        if self.given_stamina is not None:
            raise Refusal(f"{self}’s stamina is set directly, so bought points add nothing.", "who")
        if self.bought + points > MOST_WOUNDS:
            raise Refusal(f"Bought stamina goes up to {MOST_WOUNDS}, and {self} has {self.bought}.", "points")
        was, lost = self.bought, sum(self.lost)
        self.bought += points
        self.fit()
        sums = {"was": was, "now": self.bought, "locked": sum(self.lost) - lost, "standing": self.standing}
        self.tell(TRAINED, points=points, reason=reason, **sums)
