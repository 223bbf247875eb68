"""Hit Points, conditions and Dying (D4, D6-D10, D21)."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from django.db import models

from campaign.dice import Roll
from campaign.forms.bounds import within
from campaign.lines import LineKind, Phrase
from campaign.refusal import Refusal
from campaign.time.clock import HOUR, spell
from campaign.words import Parts, titled
from health.darkmaster.hero.models.sheet import MOST_FIGURE, Sheet, Skill
from health.darkmaster.rolls import SKILL_STEPS
from health.darkmaster.wounds.models.injury import Injury
from health.darkmaster.wounds.models.wound import Wound
from health.models.patient import Cause

if TYPE_CHECKING:
    from health.darkmaster.afflictions.models.bout import Bout

DYING_HP = -50
DYING_ROUNDS = 6
EXSANGUINATION = 10
DEADLY_EXHAUSTION = 100
SOUL = "Soul Damage"
CAUSES = {"dying_hp": "wounds", "dying_blood": "blood loss", "dying_soul": SOUL}
GRAVE = ("dead", "dying", "incapacitated", "held", "stunned")
# Those that a timed effect can hold.
TIMED_CONDITIONS = ("stunned", "held", "prone", "incapacitated", "hallucinating", "dying")
RULE_OF = {"dying": "D8", "incapacitated": "D7", "bruised": "D7", "weary": "D10", "hallucinating": "D22"}

HALLUCINATES = LineKind(
    "darkmaster.hallucinates",
    "{who} is hallucinating: you may invent a false perception.",
    secret=True,
    rule="D22",
)
HP_SUMS = "{dice:?{dice}; }{was:figure} → {now:figure} of {most:figure} HP"
TAKES_DAMAGE = LineKind("darkmaster.takes_damage", "{who} takes {hp} damage.", HP_SUMS, rule="D6")
REGAINS = LineKind("darkmaster.regains", "{who} regains {hp} HP.", HP_SUMS, rule="D6", tone="good")
TAKES_SOUL_DAMAGE = LineKind(
    "darkmaster.takes_soul_damage", "{who} takes {hp} Soul Damage.", HP_SUMS, rule="D21", tone="bad"
)
SOUL_RESTORED = LineKind(
    "darkmaster.soul_restored", "{who} is rid of {hp} Soul Damage.", HP_SUMS, rule="D21", tone="good"
)
TOTAL_HP = LineKind("darkmaster.total_hp", "{who}’s Total HP are now {most:figure}.", HP_SUMS, rule="D6")
WEARY_ANEW = LineKind(
    "darkmaster.weary_anew",
    "{who} is Weary anew, and must start sleeping it off again.",
    rule="D10",
    plain=True,
)
PRECAUTIONS = LineKind(
    "darkmaster.precautions", "Precautions are taken: {who} will not rise.", secret=True, rule="D21"
)
COMES_BACK = LineKind("darkmaster.comes_back", "{who} comes back with {eased:and}.", rule="T12")
FIGURE = LineKind("darkmaster.figure", "{name} {value}")


class Vitals(Sheet):
    CONDITIONS = titled((*GRAVE, "prone", "hallucinating", "bruised", "weary"))
    HELPLESS = ("incapacitated", "held", "stunned")
    DOWN = "incapacitated"
    DYING_RULE = "D8"

    damage = models.IntegerField(default=0, validators=within(-(10**6), 10**6))
    soul_damage = models.IntegerField(default=0, validators=within(-(10**6), 10**6))
    exhaustion = models.IntegerField(default=0, validators=within(0, MOST_FIGURE))
    weary = models.BooleanField(default=False)
    roused = models.BooleanField(default=False)
    # Rounds earned: towards the next hour of rest, the end of Weary, and the next 20 of Exhaustion.
    rested = models.IntegerField(default=0, validators=within(0, HOUR - 1))
    slept = models.IntegerField(default=0, validators=within(0))
    recuperated = models.IntegerField(default=0, validators=within(0))
    # Rounds left.
    convalescence = models.IntegerField(default=0, validators=within(0))
    cordial = models.IntegerField(default=0, validators=within(0))
    dying_hp = models.IntegerField(null=True)
    dying_blood = models.IntegerField(null=True)
    dying_soul = models.IntegerField(null=True)
    rises_in = models.IntegerField(null=True, validators=within(0))
    precautions = models.BooleanField(default=False)
    # The flowing sum when last settled: only a rise shortens the count (D11).
    flowed = models.IntegerField(default=0)
    # The last day of the clock with a strenuous round in it (D17).
    spoiled_day = models.BigIntegerField(null=True)

    wounds: list[Wound]
    injuries: list[Injury]
    bouts: list["Bout"]

    class Meta:
        abstract = True

    @property
    def body(self) -> int:
        finished = self.skills.get("body", {}).get("bonus")
        return super().skill("body").bonus if finished is None else finished

    def skill(self, key: str) -> Skill:
        skill = super().skill(key)
        if key == "body" and self.soul_damage:
            return skill._replace(parts=[*skill.parts, (SOUL, -self.soul_damage)])
        return skill

    @property
    def total_hp(self) -> int:
        return self.body - self.soul_damage

    @property
    def hp(self) -> int:
        return self.total_hp - self.damage

    @property
    def bruised_value(self) -> int:
        return self.total_hp // 2

    @property
    def is_weary(self) -> bool:
        return self.weary and not self.cordial

    @property
    def flowing(self) -> int:
        return sum(wound.rate for wound in self.wounds if not wound.stanched) if self.wounds else 0

    @property
    def stanched(self) -> int:
        return sum(wound.rate for wound in self.wounds if wound.stanched) if self.wounds else 0

    @property
    def is_barred(self) -> bool:
        return bool(self.wounds or self.convalescence or any(bout.bars_hp for bout in self.bouts))

    @property
    def barred(self) -> str:
        """D9: what keeps HP from coming back, if anything does."""
        if self.wounds:
            return "the Bleeding is untreated" if self.flowing else "the Bleeding is stanched, not treated"
        if self.convalescence:
            return "convalescence is not over"
        return next((f"{bout} lasts" for bout in self.bouts if bout.bars_hp), "")

    @property
    def kept_weary_by(self) -> str:
        """What holds the hours of D10 at zero, if anything does."""
        return next((str(bout) for bout in self.bouts if bout.holds_weary), "")

    def _bout_conditions(self) -> set[str]:
        found: set[str] = set()
        for bout in self.bouts:
            found.update(filter(None, (bout.holding, bout.relapse)))
        return found

    def own_conditions(self) -> set[str]:
        total_hp = self.total_hp
        hp = total_hp - self.damage
        found, penalty = self._bout_conditions() if self.bouts else set(), 0
        for injury in self.injuries:
            penalty += injury.penalty
        if hp < total_hp // 2:
            found.add("bruised")
        if hp <= 0 or total_hp <= 0 or penalty > 100:
            found.add("incapacitated")
        if self.is_weary:
            found.add("weary")
        return found

    @property
    def conditions(self) -> set[str]:
        found = super().conditions
        return found - {"incapacitated"} if self.roused else found

    @property
    def badges(self) -> list[tuple[str, bool]]:
        # A hero's card gives the rate instead, which of a foe is not the players' to know.
        bleeds = self.character.foe and self.flowing and not self.character.dead
        return super().badges + ([("Bleeding", True)] if bleeds else [])

    def rule_for(self, conditions: Collection[str]) -> str:
        return next((rule for key, rule in RULE_OF.items() if key in conditions), "")

    def own_penalties(self) -> Parts:
        held = self._bout_conditions()
        for effect in self.character.effects:
            held.add(effect.condition)
        return [
            ("Bruised", -20 * (self.hp < self.bruised_value)),
            *[(str(injury), -injury.penalty) for injury in self.injuries],
            ("Exhaustion", -self.exhaustion),
            ("Hallucinating", -50 * ("hallucinating" in held)),
            *[(bout.mention, -bout.penalty) for bout in self.bouts if bout.penalty],
        ]

    def after_roll(self, roll: Roll) -> None:
        if roll.check.steps is SKILL_STEPS and not roll.band.succeeded and "hallucinating" in self.conditions:
            self.tell(HALLUCINATES)

    def own_dying_counts(self) -> dict[Cause, int]:
        counts: dict[Cause, int] = {}
        if self.dying_hp is not None:
            counts[CAUSES["dying_hp"]] = self.dying_hp
        if self.dying_blood is not None:
            counts[CAUSES["dying_blood"]] = self.dying_blood
        if self.dying_soul is not None:
            counts[CAUSES["dying_soul"]] = self.dying_soul
        for bout in self.bouts:
            if bout.dying is not None:
                counts[bout.mention] = bout.dying
        return counts

    def dangers(self) -> set[str]:
        return super().dangers() | {"down"} if self.hp <= 0 else super().dangers()

    def draw_consequences(self) -> None:
        for injury in list(self.injuries):
            injury.ease_if_due()
        if self.exhaustion >= DEADLY_EXHAUSTION:
            self.die("Exhaustion")
            return
        self.drop_dying_counts()
        if self.dying_hp is None and self.hp <= DYING_HP:
            self.dying_hp = DYING_ROUNDS
        if self.dying_soul is None and self.total_hp <= 0:
            self.dying_soul = DYING_ROUNDS
        flowing = self.flowing
        if flowing > EXSANGUINATION and (self.dying_blood is None or flowing > self.flowed):
            rounds = max(1, 20 - flowing)
            self.dying_blood = min(rounds, self.dying_blood or rounds)
        self.flowed = flowing
        if self.roused and "incapacitated" not in super().conditions:
            self.roused = False

    def drop_dying_counts(self) -> None:
        if self.dying_hp is not None and self.hp > DYING_HP:
            self.dying_hp = None
        if self.dying_soul is not None and self.total_hp > 0:
            self.dying_soul = None
        if self.dying_blood is not None and self.flowing <= EXSANGUINATION:
            self.dying_blood = None

    def lose_hp(self, hp: int) -> None:
        self.damage += hp
        self.rested, self.roused = 0, False

    def tell_hp(self, kind: LineKind, was: int, **values: Any) -> None:
        """For a kind whose sums are `HP_SUMS`."""
        self.tell(kind, was=was, now=self.hp, most=self.total_hp, **values)

    def take_damage(self, hp: int) -> None:
        was = self.hp
        self.lose_hp(hp)
        self.tell_hp(TAKES_DAMAGE, was, hp=hp)

    def heal(self, hp: int, *, override: bool = False, beyond: bool = False, sums: str = "") -> None:
        self.require_healable(override=override, beyond=beyond)
        was = self.hp
        self.damage -= hp if beyond else min(hp, self.damage)
        self.tell_hp(REGAINS, was, hp=self.hp - was, dice=sums)

    def require_healable(self, *, override: bool = False, beyond: bool = False) -> None:
        if self.barred and not override:
            raise Refusal(f"{self} cannot regain HP: {self.barred}.")
        if self.damage <= 0 and not beyond:
            raise Refusal(f"{self} has lost no HP.")

    def take_soul_damage(self, hp: int) -> None:
        was = self.hp
        self.soul_damage += hp
        self.roused = False
        self.tell_hp(TAKES_SOUL_DAMAGE, was, hp=hp)

    def restore_soul(self, hp: int) -> None:
        if not self.soul_damage:
            raise Refusal(f"{self} has no Soul Damage.")
        was = self.hp
        self.soul_damage -= min(hp, self.soul_damage)
        self.tell_hp(SOUL_RESTORED, was, hp=self.hp - was)

    def become_weary(self) -> None:
        if self.is_weary:
            self.tell(WEARY_ANEW)
        self.weary, self.slept, self.cordial = True, 0, 0

    def set_hp(self, hp: int) -> None:
        if hp < self.hp:
            self.lose_hp(self.hp - hp)
        self.damage = self.total_hp - hp

    def body_changed(self, hp_before: int) -> None:
        self.roused &= self.hp >= hp_before
        self.tell_hp(TOTAL_HP, hp_before)

    def set_weary(self, weary: bool, rest_needed: int | None) -> None:
        whole = self.sleep_hours * HOUR
        if (rest_needed or 0) > whole:
            raise Refusal(f"{self} sleeps Weary off in {spell(whole)}.", "sleep_left")
        self.weary, self.cordial = weary, 0
        self.slept = whole - rest_needed if weary and rest_needed else 0

    @property
    def after_death(self) -> str:
        if self.rises_in is None:
            return ""
        when = f"will rise as undead in {spell(self.rises_in, 2)}" if self.rises_in else "has risen as undead"
        return f"{self} {when}."

    def take_precautions(self) -> None:
        if self.precautions:
            raise Refusal("Precautions have already been taken.")
        if self.rises_in == 0:
            raise Refusal(f"It is too late: {self} has risen.")
        self.precautions, self.rises_in = True, None
        self.tell(PRECAUTIONS)

    def revive(self) -> None:
        super().revive()
        eased: list[Phrase | str] = []
        if self.total_hp <= 0:
            self.soul_damage = max(0, self.body - 1)
            eased.append(FIGURE(name="Total HP", value=self.total_hp))
        if self.hp <= 0:
            self.damage = self.total_hp - 1
            eased.append("1 HP")
        if self.exhaustion >= DEADLY_EXHAUSTION:
            self.exhaustion = DEADLY_EXHAUSTION - 20
            eased.append(FIGURE(name="Exhaustion", value=self.exhaustion))
        if self.flowing:
            eased.append("the Bleeding stanched")
        for wound in self.wounds:
            wound.stanched = True
        for bout in [bout for bout in self.bouts if bout.dying is not None]:
            bout.end()
        self.dying_hp = self.dying_blood = self.dying_soul = self.rises_in = None
        self.precautions = self.roused = False
        if eased:
            self.tell(COMES_BACK, eased=eased)
