"""What is worn, held and carried, and the Defense and Move Rate that follow (H5-H8)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from django.db import models

from campaign.dice import Check
from campaign.refusal import Refusal
from campaign.words import Parts, listing
from characters.models import Item
from health.darkmaster.hero import lines
from health.darkmaster.hero.armory import UNARMED, WEAPONS, Armor, Weapon, gear_of
from health.darkmaster.hero.figures import LORES
from health.darkmaster.hero.models.growth import Growth
from health.darkmaster.hero.models.sheet import Skill

# Lightest first.
LOADS = {
    "unencumbered": "Unencumbered",
    "light": "Lightly Encumbered",
    "encumbered": "Encumbered",
    "heavy": "Heavily Encumbered",
    "over": "Over Encumbered",
}
PACES = {"encumbered": Fraction(2, 3), "heavy": Fraction(1, 2), "over": Fraction(1, 4)}
HAMPERED = {"acrobatics", "athletics", "ride", "stealth", *LORES}
STRONG = 30


class Equipped(Growth):
    """Gear lies in the pack, marked `in_use` while it is worn or in hand."""

    load = models.CharField(max_length=20, choices=LOADS, default="unencumbered")
    # What is "in hand" for one who fights with no weapon.
    unarmed = models.CharField(max_length=20, choices={n: n for n in UNARMED}, blank=True, default="")

    class Meta:
        abstract = True

    @property
    def carried_gear(self) -> list[tuple[Item, Weapon | Armor]]:
        return [(item, gear) for item in self.character.items if (gear := gear_of(item))]

    def _in_use(self) -> list[tuple[Item, Weapon | Armor | None]]:
        return [(item, gear_of(item)) for item in self.character.items if item.in_use]

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand."""
        return next((g for _, g in self._in_use() if isinstance(g, Weapon)), WEAPONS.get(self.unarmed))

    @property
    def worn(self) -> list[Armor]:
        return [gear for _, gear in self._in_use() if isinstance(gear, Armor)]

    @property
    def armor(self) -> list[Armor]:
        """The worn pieces that count: a two-handed weapon gives up the shield."""
        both_hands = (weapon := self.weapon) and weapon.hands == 2
        return [piece for piece in self.worn if not (both_hands and piece.slot == "shield")]

    def piece(self, slot: str) -> Armor | None:
        return next((piece for piece in self.armor if piece.slot == slot), None)

    @property
    def armor_type(self) -> str:
        return (body.type if (body := self.piece("body")) else "") or "none"

    def covers(self, zone: str, quality: str = "") -> bool:
        """`quality` may be "rigid" or "metal"."""
        return any(zone in one.zones.split() and (not quality or getattr(one, quality)) for one in self.armor)

    @property
    def move_penalty(self) -> Parts:
        weight = sum(piece.move for piece in self.armor)
        left = weight and min(0, weight + max(0, self.skill("armor").bonus))
        return [("armor", left)] if left else []

    @property
    def attack_penalties(self) -> Parts:
        return [(piece.name, piece.attack) for piece in self.armor if piece.attack]

    def armor_penalties(self, skill: str) -> Parts:
        if skill == "perception":
            return [(piece.name, piece.perception) for piece in self.armor if piece.perception]
        return self.move_penalty if skill in HAMPERED else []

    def skill_check(self, key: str, extras: Parts) -> Check:
        return super().skill_check(key, [*self.armor_penalties(key), *extras])

    def weapon_bonus(self, weapon: Weapon) -> Skill:
        """What a weapon attacks with, before any parry."""
        skill = self.skill(weapon.skill)
        own = [(weapon.name, weapon.bonus)] if weapon.bonus else []
        armor = self.move_penalty if weapon.skill in LORES else self.attack_penalties
        return Skill(weapon.skill, weapon.name, [(skill.name, skill.bonus), *own, *armor])

    def defense_against(self, *, ranged: bool = False, shield: bool = True) -> Skill:
        if "incapacitated" in self.conditions:
            return Skill("defense", "Defense", [("Incapacitated", 0)])
        swiftness, body = max(0, self.swiftness), self.piece("body")
        limit = body.max_swiftness if body and self.armor_limit is None else self.armor_limit
        parts = [("Swiftness", swiftness)]
        if self.is_lame or self.burden == "over":
            parts.append(("Lost leg or foot" if self.is_lame else LOADS["over"], -swiftness))
        elif limit is not None and swiftness > limit:
            parts.append(("Armor’s limit", limit - swiftness))
        pieces = [piece for piece in self.armor if shield or piece.slot != "shield"]
        bonuses = [(piece.name, piece.ranged if ranged else piece.melee) for piece in pieces]
        bonuses.append(("Special", self.defense_extra))
        return Skill("defense", "Defense", parts + [part for part in bonuses if part[1]])

    @property
    def defense(self) -> Skill:
        return self.defense_against()

    @property
    def ranged_defense(self) -> Skill:
        return self.defense_against(ranged=True)

    @property
    def burden(self) -> str:
        """The load as every rule counts it."""
        if self.large or min(self.brawn, self.fortitude) >= STRONG:
            return list(LOADS)[max(0, list(LOADS).index(self.load) - 1)]
        return self.load

    @property
    def burden_name(self) -> str:
        return LOADS[self.burden]

    @property
    def move_factors(self) -> list[tuple[str, Fraction]]:
        halved = {"Weary": self.is_weary, "Lost leg or foot": self.is_lame}
        laden = [(self.burden_name, PACES[self.burden])] if self.burden in PACES else []
        return laden + [(cause, Fraction(1, 2)) for cause, applies in halved.items() if applies]

    @property
    def move_rate(self) -> int:
        return int(self.base_move * prod(factor for _, factor in self.move_factors))

    def own_penalties(self) -> Parts:
        laden = [(self.burden_name, -20)] if self.burden in ("heavy", "over") else []
        return super().own_penalties() + laden

    def set_load(self, load: str) -> None:
        self.load = load
        self.tell(
            lines.LOAD,
            load=LOADS[load],
            counts_as=self.burden_name * (self.burden != load),
            move=self.move_rate,
        )

    def gear_changed(self, *, weapon: bool) -> None:
        """Runs when the weapon in hand, or else the armor, has been changed in any way."""

    def let_go(self, item: Item) -> None:
        item.in_use = False
        self.gear_changed(weapon=isinstance(gear_of(item), Weapon))

    def _carried(self, name: str, kind: type) -> Item | None:
        alike = [item for item, gear in self.carried_gear if gear.name == name and isinstance(gear, kind)]
        return max(alike, key=lambda item: item.in_use, default=None)

    def _obtain(self, name: str, kind: type) -> Item:
        """The pack's, or else one from the tables, which goes into the pack."""
        return self._carried(name, kind) or Item.stow(self.character, 1, name=name)

    def _hold(self, what: Item | str) -> None:
        unarmed = (
            what if isinstance(what, str) and what in UNARMED and not self._carried(what, Weapon) else ""
        )
        item = (
            what if isinstance(what, Item) else self._obtain(what, Weapon) if what and not unarmed else None
        )
        weapon = gear_of(item) if item else WEAPONS.get(unarmed)
        if isinstance(weapon, Weapon) and weapon.hands == 2 and self.has_lost("arm"):
            raise Refusal(f"{weapon.name} takes two hands, and {self} has lost one.", "weapon")
        for other, gear in self._in_use():
            other.in_use = not isinstance(gear, Weapon)
        self.unarmed = unarmed
        if item:
            item.in_use = True
        self.gear_changed(weapon=True)

    def wield(self, what: Item | str) -> None:
        """Take in hand a thing of the pack, a weapon by name, or nothing."""
        self._hold(what)
        weapon, shield = self.weapon, next((one for one in self.worn if one not in self.armor), None)
        self.tell(lines.WIELDS, weapon=weapon.name if weapon else "", shield=shield.name if shield else "")

    def _dress(self, what: Iterable[Item | str]) -> None:
        items = [one if isinstance(one, Item) else self._obtain(one, Armor) for one in what]
        slots: dict[str, str] = {}
        for piece in map(gear_of, items):
            assert isinstance(piece, Armor)
            if piece.slot in slots:
                both = listing([slots[piece.slot], piece.name])
                raise Refusal(f"{both} take the same place. Wear one of them.", "armor")
            slots[piece.slot] = piece.name
        for item, gear in self.carried_gear:
            if isinstance(gear, Armor):
                item.in_use = any(item is one for one in items)
        self.gear_changed(weapon=False)

    def wear(self, what: Iterable[Item | str]) -> None:
        """All that is now worn: things of the pack, or pieces by name."""
        self._dress(what)
        pieces = [piece.name for piece in self.worn]
        self.tell(lines.WEARS, pieces=pieces, melee=self.defense.bonus, ranged=self.ranged_defense.bonus)

    def use_gear(self, item: Item, on: bool) -> None:
        """Take up or put away one thing. A piece of armor takes the place of any in its slot."""
        gear = gear_of(item)
        if gear is None:
            raise Refusal(f"{item} is neither a weapon nor armor.")
        if not (on or item.in_use):
            raise Refusal(f"{item} is already put away.")
        if isinstance(gear, Weapon):
            self.wield(item if on else "")
            return
        worn = [(other, piece) for other, piece in self._in_use() if isinstance(piece, Armor)]
        self.wear(
            [other for other, piece in worn if other is not item and piece.slot != gear.slot] + [item] * on
        )

    def outfit(self, weapons: Sequence[str], armor: Sequence[str]) -> None:
        """A new hero's gear, by name. The armor is worn, and the first weapon is in hand."""
        for name in weapons:
            if name not in UNARMED:
                self._obtain(name, Weapon)
        self._hold(weapons[0] if weapons else "")
        self._dress(armor)

    def lose(self, part: str) -> None:
        super().lose(part)
        if (weapon := self.weapon) and weapon.hands == 2 and self.has_lost("arm"):
            self._hold("")
            self.tell(lines.DROPS, weapon=weapon.name)
