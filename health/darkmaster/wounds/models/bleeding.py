"""Bleeding, stanching and stitching (D11-D14)."""

from typing import Any, NamedTuple, cast

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.log import Offer
from campaign.refusal import Refusal
from campaign.time.clock import DAY, Scene
from campaign.words import Parts, listing
from health.darkmaster.hero.models.sheet import Sheet
from health.darkmaster.hero.models.vitals import EXSANGUINATION, Vitals
from health.darkmaster.rolls import CRITICAL_FAILURE, FAILURE, PARTIAL, difficulty
from health.darkmaster.supplies import CLOTTING, FRESH_CLOTTING, KIT, SALVE, Remedy
from health.darkmaster.wounds.models.wound import Wound

BLEEDS = LineKind(
    "darkmaster.bleeds",
    "{who} bleeds {rate} HP a round: {severity}.",
    "{was:?{was} + {rate} = {now} HP a round}",
    tone="bad",
    rule="D11",
)
STANCHED = LineKind(
    "darkmaster.stanched",
    "{who}’s Bleeding is stanched, until the next exertion. It still needs treating.",
    rule="D12",
    plain=True,
)
NO_BETTER = LineKind("darkmaster.no_better", "{who}’s wounds are no better.", rule="D13", plain=True)
BLEEDING_STOPPED = LineKind(
    "darkmaster.bleeding_stopped",
    "{who}’s Bleeding is stopped for good.",
    tone="good",
    rule="D13",
    plain=True,
)
MUST_CONVALESCE = LineKind(
    "darkmaster.must_convalesce", "{who} must rest for 24 hours before any HP come back.", rule="D14"
)
COMPLICATION = LineKind("darkmaster.complication", "A complication: {what}.", tone="bad", rule="D13")
WOUND_CLOSED = LineKind(
    "darkmaster.wound_closed",
    "A fresh herb closes {who}’s wound: convalescence is over.",
    tone="good",
    rule="D14",
)


class Severity(NamedTuple):
    name: str
    difficulty: int
    remedies: tuple[Remedy, ...]


LIGHT = Severity("Light Bleeding", 0, (Remedy("bandage"), SALVE, CLOTTING, KIT))
SEVERE = Severity("Severe Bleeding", -10, (CLOTTING, KIT))
WORST = Severity("Exsanguination", -30, (CLOTTING, KIT))
COMPLICATIONS = {"supply": "a second supply", "weary": "Weary", "half_hp": "HP to Bruised Value"}


class Bleeding(Vitals):
    class Meta:
        abstract = True

    @property
    def severity(self) -> Severity:
        rate = self.flowing + self.stanched
        return WORST if rate > EXSANGUINATION else SEVERE if rate >= 5 else LIGHT

    def bleed(self, rate: int, name: str = "") -> None:
        before = self.flowing
        self.wounds.append(Wound(patient=cast(Any, self), rate=rate, name=name))
        self.tell(BLEEDS, rate=rate, severity=self.severity.name, was=before, now=self.flowing)

    def require_stanchable(self) -> None:
        if not self.flowing:
            raise Refusal(f"{self} is losing no blood.")
        self.character.require_no_fight("stanch a wound")

    def stanch(self, healer: Sheet, remedy: Remedy) -> None:
        self.require_stanchable()
        self._stanch_all()
        remedy.spend(healer.character, self.character)

    def _stanch_all(self) -> None:
        for wound in self.wounds:
            wound.stanched = True
        self.tell(STANCHED)

    def require_treatable(self) -> None:
        if not self.wounds:
            raise Refusal(f"{self} has no Bleeding to treat.")
        if self.character.scene not in (Scene.SAFE, Scene.HAVEN):
            raise Refusal("Bleeding can be treated only somewhere safe. Outside a fight it can be stanched.")

    def treat_bleeding(
        self, healer: Sheet, remedy: Remedy, dice: Dice, extras: Parts, complication: str = ""
    ) -> None:
        self.require_treatable()
        severity, packs = self.severity, (healer.character, self.character)
        if remedy not in severity.remedies:
            raise Refusal(f"{severity.name} needs a {listing(map(str, severity.remedies), 'or')}.", "with")
        remedy.require(*packs)
        check = healer.skill_check("healer", [difficulty(severity.difficulty), *extras])
        band = healer.character.roll(check, dice, "D13", on=self.character).band
        if band == FAILURE:
            self._stanch_all()
        elif band == CRITICAL_FAILURE:
            self.tell(NO_BETTER)
        else:
            self.stop_bleeding()
        remedy.spend(*packs)
        if band not in (PARTIAL, CRITICAL_FAILURE):
            return
        if complication:
            self._complicate(complication, healer, remedy)
        else:
            offers = [
                Offer(key, name, gm_only=True, group="Complication") for key, name in COMPLICATIONS.items()
            ]
            self.party.log.offers += offers

    def stop_bleeding(self) -> None:
        """A treatment has worked."""
        severity = self.severity
        self.wounds.clear()
        self.tell(BLEEDING_STOPPED)
        if severity != LIGHT:
            self.convalescence = DAY
            self.tell(MUST_CONVALESCE)

    def _complicate(self, complication: str, healer: Sheet, remedy: Remedy) -> None:
        self.tell(COMPLICATION, what=COMPLICATIONS[complication])
        if complication == "weary":
            self.become_weary()
        elif complication == "half_hp" and self.hp > self.bruised_value:
            self.take_damage(self.hp - self.bruised_value)
        elif complication == "supply" and remedy.count(healer.character, self.character):
            remedy.spend(healer.character, self.character)

    def require_convalescing(self) -> None:
        if not self.convalescence:
            raise Refusal(f"{self} is not convalescing.")

    def close_wound(self, healer: Sheet) -> None:
        self.require_convalescing()
        self.convalescence = 0
        self.tell(WOUND_CLOSED)
        FRESH_CLOTTING.spend(healer.character, self.character)
