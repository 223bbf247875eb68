"""The grid: losing points, locks, and the conditions that follow (B5-B8)."""

from collections.abc import Collection
from operator import add, sub
from typing import Any, cast

from django.db import models

from campaign.lines import LineKind, Phrase
from campaign.words import Parts
from health.battleaxe import columns
from health.battleaxe.columns import COLUMNS, KEYS, LIFE, SLOWEST_FIRST, STAMINA, WOUND, WOUNDS, Points
from health.battleaxe.models.hurt import FIRST_AID_TIME, HEAVY_BLOW, Hurt
from health.battleaxe.models.sheet import Sheet
from health.models.patient import Cause

BLEEDING = "blood loss"
HITS = {
    "ordinary": "Ordinary",
    "piercing": "Piercing missile",
    "skip_breather": "Skips Breather",
    "day_first": "Aims at Day",
}

LOSS_SUMS = "Loses {lost:?{lost:and}|nothing}{locked:?, and {locked:and} to locks} → {standing}"

STANDING = LineKind(
    "battleaxe.standing", "stamina {stamina} of {all_stamina}, wounds {wounds} of {all_wounds}"
)
HIT = LineKind("battleaxe.hit", "{who} takes {damage} damage{aside:? ({aside:lower})}.", LOSS_SUMS, rule="B5")


class Grid(Sheet):
    CONDITIONS = {
        "dead": "Dead",
        "dying": "Dying",
        "beyond_magic": "Beyond magic",
        "unconscious": "Unconscious",
        "deaths_door": "At death’s door",
        "wounded": "Wounded",
        "exhausted": "Exhausted",
        "stunned": "Stunned",
        "prone": "Prone",
    }
    HELPLESS = frozenset({"unconscious"})
    DOWN = "unconscious"
    DYING_RULE = "B8"

    # Losses are stored, not what is left, so that a grid can change size and keep its harm.
    lost = models.JSONField(default=columns.blank)
    # Rounds until they bleed to death.
    dying = models.BigIntegerField(null=True)
    beyond_magic = models.BooleanField(default=False)
    unconscious = models.BooleanField(default=False)
    prone = models.BooleanField(default=False)

    hurts: list[Hurt]

    class Meta:
        abstract = True

    @property
    def size(self) -> tuple[int, ...]:
        return columns.sizes(self.wounds, self.stamina)

    @property
    def left(self) -> list[int]:
        return list(map(sub, self.size, self.lost))

    @property
    def locked(self) -> tuple[int, ...]:
        return columns.locks(self.size, self.lost[WOUND], self.lost[LIFE])

    @property
    def returning(self) -> list[int]:
        """The points that are lost and not locked."""
        return list(map(sub, self.lost, self.locked))

    @property
    def is_hurt(self) -> bool:
        return any(self.lost)

    @property
    def is_exhausted(self) -> bool:
        return not any(self.left[:WOUND])

    @property
    def at_deaths_door(self) -> bool:
        return self.left[LIFE] == 1 and any(self.lost[WOUND:])

    def own_conditions(self) -> set[str]:
        if not (self.is_hurt or self.prone):
            return set()
        holds = {
            "exhausted": self.is_exhausted,
            "wounded": 2 * sum(self.lost[WOUND:]) > self.wounds,
            "deaths_door": self.at_deaths_door,
            "unconscious": self.unconscious,
            "beyond_magic": self.beyond_magic,
            "prone": self.prone,
        }
        return {condition for condition, held in holds.items() if held}

    def names_of(self, conditions: Collection[str]) -> list[str]:
        """As they read within a sentence."""
        named = ((key, name) for key, name in self.CONDITIONS.items() if key in conditions)
        return [name if key in ("dying", "wounded") else name.lower() for key, name in named]

    def rule_for(self, conditions: Collection[str]) -> str:
        return "B15" if set(conditions) <= {"prone", "stunned"} else "B8"

    def own_penalties(self) -> Parts:
        return [("Wound points lost", -self.lost[WOUND]), ("Life points lost", -2 * self.lost[LIFE])]

    def own_dying_counts(self) -> dict[Cause, int]:
        return {} if self.dying is None else {BLEEDING: self.dying}

    @property
    def standing(self) -> Phrase:
        size, left = self.size, self.left
        stamina = {"stamina": sum(left[:WOUND]), "all_stamina": sum(size[:WOUND])}
        return STANDING(**stamina, wounds=sum(left[WOUND:]), all_wounds=sum(size[WOUND:]))

    def hit(self, damage: int, kind: str = "ordinary", part: str = "") -> None:
        direct = damage // 2 if kind == "piercing" else 0
        what = HIT(damage=damage, aside="" if kind == "ordinary" else HITS[kind])
        self.suffer(what, damage - direct, direct, kind, part)

    def suffer(self, what: Phrase, damage: int, direct: int, kind: str = "ordinary", part: str = "") -> None:
        """One blow: `damage` to stamina first, and `direct` straight to wounds."""
        stamina = self.stamina_for(damage, kind)
        wounds = columns.in_turn(damage - sum(stamina) + direct, self.left, WOUNDS)
        if any(wounds):
            hurt = self._add_hurt(wounds[WOUND], wounds[LIFE], part)
            hurt.aid_left = FIRST_AID_TIME if sum(wounds) >= HEAVY_BLOW else 0
        self.lose(list(map(add, stamina, wounds)), what)

    def _add_hurt(self, wound: int = 0, life: int = 0, part: str = "") -> Hurt:
        self.hurts.append(Hurt(patient=cast(Any, self), wound=wound, life=life, part=part, grave=life > 0))
        return self.hurts[-1]

    def _reckon_hurts(self) -> None:
        """Make the hurts add up to the grid, which is what counts. The oldest heals first."""
        unplaced: dict[str, Any] = {}
        for column in WOUNDS:
            healed = sum(getattr(hurt, KEYS[column]) for hurt in self.hurts) - self.lost[column]
            if healed < 0:
                unplaced[KEYS[column]] = -healed
            for hurt in self.hurts if healed > 0 else ():
                healed -= hurt.mend(column, healed)
        if unplaced:
            self._add_hurt(**unplaced)
        self.hurts[:] = [hurt for hurt in self.hurts if hurt.still_counts]

    def stamina_for(self, cost: int, kind: str = "ordinary") -> list[int]:
        """The stamina that would pay for `cost`, as far as it goes."""
        if kind == "day_first":
            return columns.in_turn(cost, self.left, SLOWEST_FIRST)
        order = STAMINA[1:] if kind == "skip_breather" else STAMINA
        strict = self.party.campaign.rule("stamina_order") == "strict"
        return (columns.in_turn if strict else columns.across)(cost, self.left, order)

    def lose(self, points: Points, what: Phrase) -> None:
        """`what` is of a kind whose sums are `LOSS_SUMS`."""
        self.lost = list(map(add, self.lost, points))
        to_locks = [max(0, -number) for number in self.returning]
        self.lost = list(map(add, self.lost, to_locks))
        lost = {"lost": columns.listed(points), "locked": columns.listed(to_locks), "standing": self.standing}
        self.tell(what.kind, **what.values, **lost, tone="bad" if any(points[WOUND:]) else "")
        self.draw_consequences()

    def regain(self, points: Points) -> None:
        self.lost = list(map(sub, self.lost, points))

    def fit(self) -> None:
        """Keep the losses within a grid that has shrunk, and the locked points lost.

        Only stamina moves to another column: a lost Life point is a graver thing than a lost Wound point.
        """
        size = self.size
        if any(lost > whole for lost, whole in zip(self.lost, size, strict=True)):
            kept = list(map(min, self.lost, size))
            surplus = sum(self.lost[:WOUND]) - sum(kept[:WOUND])
            self.lost = list(map(add, kept, columns.in_turn(surplus, list(map(sub, size, kept)), STAMINA)))
        locked = self.locked
        self.lost = [max(self.lost[column], locked[column]) for column in COLUMNS]

    def settle(self) -> None:
        # A house rule or an edit resizes the grids of the dead too.
        if self.character.dead:
            self.fit()
        super().settle()

    def draw_consequences(self) -> None:
        self.fit()
        self._reckon_hurts()
        if not self.left[LIFE]:
            self.die()
        elif not self.at_deaths_door:
            self.dying, self.beyond_magic, self.unconscious = None, False, False

    def revive(self) -> None:
        self.lost = [*self.lost[:LIFE], min(self.lost[LIFE], self.size[LIFE] - 1)]
        self.dying, self.beyond_magic = None, False
        super().revive()
