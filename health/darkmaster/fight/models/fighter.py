"""Attacking and falling (F1, F2, F8, F9)."""

from typing import NamedTuple

from django.db import models

from campaign.dice import Dice
from campaign.lines import Phrase
from campaign.refusal import Refusal, objection
from campaign.words import Parts, listing, total
from health.darkmaster.afflictions.models.affliction import Affliction, Venom
from health.darkmaster.fight import wording as say
from health.darkmaster.fight.blow import Blow
from health.darkmaster.fight.models.defender import Arm, Defender
from health.darkmaster.fight.tables import Tables
from health.darkmaster.hero.armory import Weapon
from health.darkmaster.hero.lines import MP_CHANGED
from health.models import Mark

SIDES = {"flank": 15, "rear": 30}
COVERS = {"partial": 20, "full": 50}
RANGES = {"medium": -25, "long": -50, "extreme": -75}
# Up to so many metres: the bonus, and the highest result.
FALLS = ((5, 0, 90), (10, 10, 120), (20, 20, 150), (float("inf"), 30, 175))


class Ticks(NamedTuple):
    """What the table says of an attack, beyond what the sheets know."""

    side: str = ""
    charge: bool = False
    surprised: bool = False
    cover: str = ""
    range: str = ""
    other: bool = False
    modifier: int = 0
    venom: Venom | None = None

    def require_suited(self, weapon: Weapon) -> None:
        if weapon.is_ranged and (self.side or self.charge):
            field = "side" if self.side else "charge"
            raise Refusal(f"{weapon.name} is ranged: flank, rear and a charge count only in melee.", field)
        if self.range and not weapon.is_ranged:
            raise Refusal(f"{weapon.name} strikes in melee, where there is no range.", "range")
        if self.other and not weapon.other_critical:
            raise Refusal(f"{weapon.name} has only one kind of critical.", "other")


class Fighter(Defender):
    # The key of a poison on the weapon in hand.
    coating = models.CharField(max_length=80, blank=True, default="")

    class Meta:
        abstract = True

    def gear_changed(self, *, weapon: bool) -> None:
        super().gear_changed(weapon=weapon)
        if weapon:
            self.coating = ""

    def coat(self, poison: Affliction) -> None:
        if not self.weapon:
            raise Refusal("There is no weapon in hand to coat.", "coating")
        self.coating = poison.key
        self.tell(say.COATED, poison=poison)

    def venom_of(self, key: str, when: str = "critical") -> Venom | None:
        """One with no level of its own has that of whoever bears it."""
        found = next((one for one in self.party.all(Affliction) if one.key == key), None) if key else None
        return Venom(found, self.level if found.level is None else None, when) if found else None

    def require_attacker(self) -> None:
        self.character.require_alive()
        states = self.names_of(self.conditions & {"incapacitated", "stunned"})
        states += [self.burden_name] * (self.burden == "over") + ["retired"] * self.character.retired
        if states:
            raise Refusal(f"{self} is {listing(states)} and cannot attack.")
        if not (arms := self.arms):
            raise Refusal(f"{self} has no weapon in hand.")
        self._require_room(*(arm.weapon for arm in arms))

    @property
    def can_attack(self) -> bool:
        return not objection(self.require_attacker)

    def _require_room(self, *weapons: Weapon) -> None:
        if "held" in self.conditions and not any(one.length in ("hand", "short") for one in weapons):
            raise Refusal(f"{self} is Held, and can use only a hand or short melee weapon.", "with")

    def arm(self, key: str) -> Arm:
        """With no `key`, the weapon in hand, or else a creature's first attack."""
        arms = self.arms
        found = [arm for arm in arms if arm.key == key] or (arms if self.stat_block and not key else [])
        if not found:
            raise Refusal(f"{self} has no {'such attack' if key else 'weapon in hand'}.", "with")
        return found[0]

    def aim(self, target: "Fighter", key: str, ticks: Ticks, tables: Tables) -> Blow:
        self.require_attacker()
        target.character.require_alive()
        if target is self:
            raise Refusal("Nobody can attack themselves.", "who")
        arm = self.arm(key)
        weapon, theirs = arm.weapon, target.conditions
        self._require_room(weapon)
        self.require_mp(arm.cost)
        ticks.require_suited(weapon)
        if Mark.Key.SURPRISED in Mark.keys(target.character):
            ticks = ticks._replace(surprised=True)
        is_open = ticks.side == "rear" or ticks.surprised or "incapacitated" in theirs
        return Blow(
            target,
            self,
            self._wielding(arm),
            weapon._replace(critical=weapon.other_critical) if ticks.other else weapon,
            tables,
            self._attack_parts(arm, theirs, ticks),
            target.defense_parts(weapon.is_ranged, is_open, ticks.cover),
            shield=target.has_shield and not is_open,
            is_sure="incapacitated" in theirs and not weapon.is_ranged,
            venom=ticks.venom or self.venom_of(weapon.venom, weapon.when),
            coating=None if arm.key else self.venom_of(self.coating),
        )

    def _wielding(self, arm: Arm) -> Phrase:
        is_its_own = self.stat_block and arm.key
        name = say.NOUNS.get(arm.name, arm.name.lower()) if is_its_own else arm.name
        if not arm.key and arm.weapon.shoots:
            name += " shot"
        if not self.character.hidden:
            return say.WIELDED(by=self, weapon=name)
        return say.WIELDED(
            by=self.party.secret(self, "an unseen foe"), weapon=self.party.secret(name, "blow")
        )

    def attack_bonus(self, arm: Arm) -> int:
        """What an attack would add now, before anything that depends on its target."""
        return total(self._attack_parts(arm, set(), Ticks()))

    def _attack_parts(self, arm: Arm, theirs: set[str], ticks: Ticks) -> Parts:
        mine, melee = self.conditions, not arm.weapon.is_ranged
        parts = [
            *arm.parts,
            ("own parry", -self.parry),
            ("Prone", -20 * ("prone" in mine)),
            ("Held", -30 * ("held" in mine)),
            ("lost eye", -20 * (not melee and self.has_lost("eye"))),
            ("target Stunned", 20 * ("stunned" in theirs)),
            ("target Held", 30 * (melee and "held" in theirs)),
            ("target Prone", 20 * (melee and "prone" in theirs)),
            (ticks.side, SIDES.get(ticks.side, 0)),
            ("charge", 20 * ticks.charge),
            ("surprise", 20 * ticks.surprised),
            (f"{ticks.range} range", RANGES.get(ticks.range, 0)),
            ("modifier", ticks.modifier),
            *self.drive_parts,
            *self.penalty_parts,
        ]
        return [part for part in parts if part[1]]

    def defense_parts(self, ranged: bool, is_open: bool, cover: str) -> Parts:
        """One who `is_open` has no shield and no parry."""
        conditions, parries = self.conditions, not is_open and (not ranged or self.has_shield)
        return [
            ("Defense", self.defense_against(ranged=ranged, shield=not is_open).bonus),
            ("parry", self.counted_parry * parries),
            ("Defense lost while Held", -30 * ("held" in conditions)),
            ("lying Prone", 20 * (ranged and "prone" in conditions)),
            (f"{cover} cover", COVERS.get(cover, 0)),
        ]

    def attack(self, target: "Fighter", key: str, ticks: Ticks, tables: Tables, dice: Dice) -> None:
        blow, arm = self.aim(target, key, ticks, tables), self.arm(key)
        self.spend_mp(arm.cost)
        if blow.land(dice) and self.coating and not arm.key:
            self.coating = ""
            self.tell(say.COATING_SPENT)
        if arm.cost:
            self.tell(MP_CHANGED, was=self.mp + arm.cost, now=self.mp)

    def falling(self, metres: int, modifier: int, tables: Tables) -> Blow:
        self.character.require_alive()
        bonus, highest = next((bonus, highest) for most, bonus, highest in FALLS if metres <= most)
        ground = Weapon("", table="beast", highest=highest, critical="impact")
        parts = [(f"{metres} m", 5 * metres), ("height", bonus), ("modifier", modifier)]
        defense = [("Defense", self.defense_against(shield=False).bonus)]
        return Blow(self, None, say.A_FALL(metres=metres), ground, tables, parts, defense)
