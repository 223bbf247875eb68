"""A creature's finished figures in place of gear (F6), and the parry (F4)."""

from typing import NamedTuple

from django.db import models

from campaign.forms.bounds import within
from campaign.refusal import Refusal
from campaign.words import Parts, total
from health.darkmaster.fight.models.struck import Struck
from health.darkmaster.fight.stats import PARRIES, SIZES, TIERS, Figures
from health.darkmaster.fight.wording import PARRY
from health.darkmaster.hero.armory import Weapon
from health.darkmaster.hero.models.sheet import Skill


class Arm(NamedTuple):
    """Something to attack with. The `key` of the weapon in hand is empty. `parts` come before any parry."""

    key: str
    weapon: Weapon
    parts: Parts
    cost: int = 0

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def cmb(self) -> int:
        return total(self.parts)


class Defender(Struck):
    # A creature's `Figures`, as they were when it came on. The sheet's own columns take over from them.
    stat_block = models.JSONField(default=dict)
    parry = models.IntegerField(default=0, validators=within(0, 10**6))

    class Meta:
        abstract = True

    def become(self, figures: Figures) -> None:
        self.stat_block, self.parry, self.drive = figures.stored, 0, 0
        self.level, self.base_move = figures.level, figures.move
        self.tsr_bonus, self.wsr_bonus = figures.tsr, figures.wsr
        self.large = SIZES.index(figures.size) >= SIZES.index("large")
        self.milder_criticals = TIERS.index(figures.tier)
        self.set_skill("body", bonus=figures.hp)

    @property
    def creature(self) -> Figures | None:
        if not self.stat_block:
            return None
        tsr, wsr = (save.bonus for save in self.saves)
        tier = TIERS[min(self.milder_criticals, len(TIERS) - 1)]
        own = {"hp": self.body, "level": self.level, "move": self.base_move, "tier": tier}
        return Figures.read(self.stat_block | own | {"tsr": tsr, "wsr": wsr})

    @property
    def is_beast(self) -> bool:
        return self.stat_block.get("body") == "beast"

    @property
    def armor_type(self) -> str:
        return self.stat_block.get("armor") or super().armor_type

    @property
    def has_shield(self) -> bool:
        return bool(self.stat_block["shield"] if self.stat_block else self.piece("shield"))

    def covers(self, zone: str, quality: str = "") -> bool:
        if not self.stat_block:
            return super().covers(zone, quality)
        return self.armor_type != "none" and (not quality or self.stat_block[quality])

    def defense_against(self, *, ranged: bool = False, shield: bool = True) -> Skill:
        block = self.stat_block
        if not block or "incapacitated" in self.conditions:
            return super().defense_against(ranged=ranged, shield=shield)
        held = [("Shield", block["shield"])] * bool(shield and block["shield"])
        return Skill("defense", "Defense", [("Its own", block["defense"] - block["shield"]), *held])

    @property
    def arms(self) -> list[Arm]:
        """A creature's attacks, the weapon in hand, and any bolts."""
        strikes = Figures.read(self.stat_block).attacks if self.stat_block else ()
        arms = [Arm(one.name, one.weapon, [(one.name, one.cmb)]) for one in strikes]
        if weapon := self.weapon:
            arms.append(Arm("", weapon, self.weapon_bonus(weapon).parts))
        bolts = [(spell, bolt) for spell in self.spells if (bolt := spell.weapon)]
        return arms + [Arm(one.name, bolt, self.weapon_bonus(bolt).parts, one.cost) for one, bolt in bolts]

    @property
    def _parrying_cmb(self) -> int:
        melee = (arm for arm in self.arms if arm.key in ("", PARRIES) and not arm.weapon.is_ranged)
        return max(0, next((arm.cmb for arm in melee), 0))

    @property
    def most_parry(self) -> int:
        conditions = self.conditions
        if conditions & {"dead", "held", "incapacitated"}:
            return 0
        return self._parrying_cmb // (2 if "stunned" in conditions else 1)

    @property
    def counted_parry(self) -> int:
        hampered = self.conditions & {"stunned", "held", "incapacitated"}
        return min(self.parry, self.most_parry) if hampered else self.parry

    def require_parry(self) -> None:
        self.character.require_alive()
        if self.most_parry or self.parry:
            return
        if self._parrying_cmb and self.helpless:
            raise Refusal(f"{self} is {self.helpless} and cannot parry.")
        raise Refusal(f"{self} has no melee weapon with a bonus to put into a parry.")

    def set_parry(self, cmb: int) -> None:
        self.character.require_alive()
        if cmb > self.most_parry:
            self.require_parry()
            raise Refusal(f"{self} can put at most {self.most_parry} into a parry.", "cmb")
        self.parry = cmb
        self.tell(PARRY, cmb=cmb)

    def gear_changed(self, *, weapon: bool) -> None:
        super().gear_changed(weapon=weapon)
        self.parry = 0

    def elapse(self, rounds: int, activity: str) -> list:
        self.parry = 0
        return super().elapse(rounds, activity)
