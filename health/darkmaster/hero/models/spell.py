"""A spell that a player has written, and casting it (H11)."""

import re
from bisect import bisect_right
from typing import Any

from django.db import models

from campaign.dice import Band, Check, Dice, Formula
from campaign.forms.bounds import within
from campaign.lines import Keyed
from campaign.models import State
from campaign.play.log import Offer
from campaign.refusal import Refusal, objection
from campaign.words import Parts, listing, signed, tidy, titled
from characters.models.character import MOST_MODIFIER
from health.darkmaster.hero import lines
from health.darkmaster.hero.armory import ATTACK_TABLES, BOUNDS, CRITICALS, Weapon
from health.darkmaster.hero.figures import LORES
from health.darkmaster.hero.models.vitals import TIMED_CONDITIONS
from health.darkmaster.hero.spell_effects import BOLT, EFFECTS
from health.darkmaster.rolls import D100

FAILS, IN_PART, WORKS = Band("failure", "Fails"), Band("partial", "Works in part"), Band("success", "Works")
CASTING_STEPS = ((26, IN_PART), (51, WORKS))
# From each total of the casting, what a save against the spell must beat.
TOTALS = (51, 81, 96, 106, 111, 121, 131, 136, 141, 146, 151, 156, 161, 166, 171, 176)
SAVES = (50, 60, 65, 70, 75, 80, 85, 90, 95, 100, 105, 110, 120, 130, 140, 150)
KINDS = {key: effect.name for key, effect in EFFECTS.items()} | {BOLT: "Attack as a bolt or blast"}
CONDITIONS = titled(TIMED_CONDITIONS)
GRANT = "grant"


def save_against(total: int) -> int:
    return SAVES[bisect_right(TOTALS, total) - 1]


def read_amount(text: str, effect: str) -> str:
    """In its plainest spelling. Raises ValueError with a sentence."""
    text = tidy(text)
    if effect == "heal" and (share := re.fullmatch(r"(\d{1,9}) ?%", text)):
        if not 1 <= int(share[1]) <= 100:
            raise ValueError("Give a share from 1% to 100%.")
        return f"{int(share[1])}%"
    if effect != "heal" and not re.fullmatch(r"\+?\d+", text):
        raise ValueError("Enter a whole number, such as 5.")
    if (formula := Formula.read(text)).highest < 1:
        raise ValueError("That comes to nothing. Give at least 1.")
    return str(formula)


class Spell(State):
    parent, kept_in = "patient", "spells"

    patient = models.ForeignKey("darkmaster.Patient", models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    lore = models.CharField(max_length=40)
    cost = models.IntegerField(default=1, validators=within(0, 1000))
    notes = models.CharField(max_length=1000, blank=True)
    effect = models.CharField(max_length=20, choices=KINDS, blank=True)
    # A figure; for HP also dice, or a share such as "25%".
    amount = models.CharField(max_length=40, blank=True)
    # Of a timed effect.
    time = models.CharField(max_length=40, blank=True)
    condition = models.CharField(max_length=20, choices=CONDITIONS, blank=True)
    modifier = models.IntegerField(default=0, validators=within(-MOST_MODIFIER, MOST_MODIFIER))
    # Of a bolt or blast.
    table = models.CharField(max_length=20, choices=titled(ATTACK_TABLES), default="bolt")
    highest = models.IntegerField(default=150, validators=within(*BOUNDS["highest"]))
    critical = models.CharField(max_length=20, choices=titled(CRITICALS), default="fire")
    clumsy = models.IntegerField(default=2, validators=within(*BOUNDS["clumsy"]))

    def __str__(self) -> str:
        return self.name

    @property
    def mention(self) -> Keyed:
        """Its rolls keep their dice through a change of name."""
        return Keyed.of("spell", self.name)

    @property
    def lore_name(self) -> str:
        return LORES[self.lore][0]

    @property
    def bonus(self) -> int:
        return self.patient.skill(self.lore).bonus

    @property
    def aimed_at(self) -> str:
        return EFFECTS[self.effect].on if self.effect in EFFECTS else "patient"

    @property
    def weapon(self) -> Weapon | None:
        """A bolt or blast as the ranged weapon that it is. Whoever attacks with it spends `cost`."""
        if self.effect != BOLT:
            return None
        figures = {name: getattr(self, name) for name in ("table", "highest", "critical", "clumsy")}
        return Weapon(self.name, self.lore, **figures)

    @property
    def does(self) -> str:
        if self.effect == BOLT:
            return f"{self.table} up to {self.highest}, {self.critical}, clumsy {self.clumsy}"
        held = [CONDITIONS.get(self.condition), f"{signed(self.modifier)} to rolls" * bool(self.modifier)]
        timed = f"{listing(filter(None, held)) or 'its effect'} for {self.time}"
        return self.effect and EFFECTS[self.effect].does.format(self.amount or timed)

    def check_for(self, extras: Parts) -> Check:
        caster = self.patient
        lore = (self.lore_name, self.bonus)
        parts = [lore, *caster.move_penalty, *extras, *caster.drive_parts, *caster.penalty_parts]
        return Check(lines.CASTING(who=caster, spell=self), D100, parts, FAILS, CASTING_STEPS)

    def require_castable(self) -> None:
        if self.effect == BOLT:
            raise Refusal(f"{self} is an attack, and has no casting roll.")
        self.patient.character.require_able()
        self.patient.require_mp(self.cost)

    def require_use_for(self, target: Any) -> None:
        target.root.require_alive()
        if self.effect in EFFECTS:
            EFFECTS[self.effect].require(self, target)

    def has_use_for(self, target: Any) -> bool:
        return not objection(lambda: self.require_use_for(target))

    def cast(self, target: Any, dice: Dice, extras: Parts, granted: bool = False) -> None:
        """`target` is what the effect is `aimed_at`. `granted` lets one that works in part take place."""
        caster = self.patient
        self.require_castable()
        self.require_use_for(target)
        caster.spend_mp(self.cost)
        roll = caster.character.roll(self.check_for(extras), dice, "H11")
        # In the odds one throw stands for its whole band and shows no dice, so its save would mislead.
        if roll.band is WORKS and roll.throw.shown:
            caster.tell(lines.SPELL_SAVE, save=save_against(roll.total))
        if self.effect and (roll.band is WORKS or (roll.band is IN_PART and granted)):
            EFFECTS[self.effect].apply(self, target, dice)
        elif self.effect and roll.band is IN_PART:
            self.party.log.offers.append(Offer(GRANT, "Grant the effect", gm_only=True))
        if self.cost:
            caster.tell(lines.MP_CHANGED, was=caster.mp + self.cost, now=caster.mp)
