"""Going a distance, day by day (R6, R7)."""

from collections import defaultdict
from typing import NamedTuple

from django.db import models

from campaign.dice import Dice, Formula
from campaign.forms.bounds import within
from campaign.lines import Phrase
from campaign.models import State
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.time.clock import HOUR, Activity, Scene, rounds_until
from characters.models import Character
from health.passing_time import pass_span
from health.road import food, lines
from health.road.folding import folded_into
from health.road.models.larder import Larder
from health.road.models.searcher import Searcher
from health.road.models.traveller import Going, travellers
from health.road.models.way import Leg
from health.road.night import CampNight
from herbarium.models import Area

MARCH_HOURS, HAZARD_HOURS = 8, 4
MOST_DAYS = 366
PLAIN_D100 = Formula.read("1d100")


class Ground(models.TextChoices):
    NORMAL = "normal", "Normal ground"
    EXPOSED = "exposed", "Exposed ground"
    DANGEROUS = "dangerous", "Dangerous ground"
    DARKLANDS = "darklands", "The Darklands"


class Pace(NamedTuple):
    km: int
    reasons: list[Phrase]


class Travel(State):
    """The way that the party is on. There is at most one, and it is gone once they arrive."""

    on_demand = True
    linked = ("destination",)

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    destination = models.ForeignKey(Area, models.SET_NULL, null=True, related_name="+")
    # Kilometres behind the party, and days begun.
    made = models.IntegerField(default=0, validators=within(0))
    day = models.IntegerField(default=0, validators=within(0))
    slow = models.BooleanField(default=False)
    mounted = models.BooleanField(default=False)
    # Kilometres a day, under a ruleset that leaves them to the GM.
    speed = models.IntegerField(null=True, validators=within(1, 1000))
    # The daily chance in 100.
    hazard = models.IntegerField(default=0, validators=within(0, 100))
    # Where the party camps, if the GM wants rolls for that.
    camping = models.CharField(max_length=10, choices=Ground, blank=True, default="")
    # Setting out leaves the party's provisions as they are.
    provided = models.BooleanField(default=False)

    legs: list[Leg]
    searchers: list[Searcher]

    @staticmethod
    def of(party: Party) -> "Travel | None":
        return next(iter(party.all(Travel)), None)

    @property
    def km(self) -> int:
        return sum(leg.km for leg in self.legs)

    @property
    def left(self) -> int:
        return self.km - self.made

    def _ahead(self) -> tuple[Leg, int]:
        """The leg that the party is on, and what is left of it."""
        left = -self.made
        for leg in self.legs:
            if (left := left + leg.km) > 0:
                break
        return leg, left

    @property
    def leg(self) -> Leg:
        return self._ahead()[0]

    def searcher_for(self, character: Character) -> Searcher | None:
        return next((one for one in self.searchers if one.character is character), None)

    @property
    def searchers_present(self) -> list[Searcher]:
        return list(filter(None, map(self.searcher_for, food.company(self.party))))

    def paces(self) -> dict[str, Pace]:
        """R6: how far a day that began now would take the party, on each terrain of the way."""
        everyone = [(one, one.is_carried) for one in travellers(self.party)]
        walkers = [one for one, is_carried in everyone if not is_carried]
        fallen = [str(one) for one, is_carried in everyone if is_carried]
        carried = [lines.are(fallen, ["carried"])] if fallen else []
        halvings = [lines.SLOW_PACE()] * self.slow
        if searching := [str(one.character) for one in self.searchers_present if not one.hindrance]:
            halvings.append(lines.SEARCHING(names=searching))
        paces = {}
        for terrain in {leg.terrain for leg in self.legs}:
            going = Going(terrain, self.mounted, self.speed, bool(carried))
            figures = [(one, *one.day_distance(going)) for one in walkers]
            least = min((km for _, km, _ in figures), default=0)
            held_back = defaultdict(list)
            for one, km, causes in figures:
                if causes and km == least:
                    held_back[tuple(causes)].append(str(one))
            slowest = [lines.are(names, list(causes)) for causes, names in held_back.items()]
            paces[terrain] = Pace(int(least) // 2 ** len(halvings), carried + slowest + halvings)
        return paces

    @property
    def pace(self) -> Pace:
        return self.paces()[self.leg.terrain]

    @property
    def obstacle(self) -> str:
        if self.campaign.scene == Scene.FIGHT:
            return "The fight must end first."
        if all(one.is_carried for one in travellers(self.party)):
            return "Nobody is left who can walk."
        km, reasons = self.pace
        how = (
            f"{'Mounted' if self.mounted else 'On foot'}, the party makes no way on {self.leg.terrain} ground"
        )
        return "" if km else f"{how}{': ' * bool(reasons)}{'; '.join(map(str, reasons))}."

    def suppose_no_mishap(self) -> None:
        """For looking ahead, which a hazard or a bad night would only cut short."""
        self.hazard, self.camping = 0, ""

    def go(self, dice: Dice, days: int = MOST_DAYS) -> None:
        """Until the party arrives, something stops it, or `days` have passed."""
        if obstacle := self.obstacle:
            raise Refusal(obstacle)
        if not (self.provided or Larder.draws_on_packs(self.party)):
            Larder.of(self.party).live_off_packs()
        for one in travellers(self.party):
            one.set_out()
        stopped = any(self._pass_day(dice) for _ in range(days))
        if not self.left:
            self._arrive(dice)
        elif stopped:
            self.party.log.tell(lines.STOPS, km=self.left, why=self.obstacle)

    def _pass_day(self, dice: Dice) -> bool:
        """R7. Returns whether the Travel ends or stops with it."""
        log, paces, terrain, start = self.party.log, self.paces(), self.leg.terrain, self.made
        km, reasons = paces[terrain]
        if not km:
            return True
        self.day += 1
        health = [(one, one.illnesses) for one in travellers(self.party)]
        face = dice.effect(PLAIN_D100, lines.HAZARD_ROLL(), secret=True).value if self.hazard else None
        has_hazard = face is not None and face <= self.hazard
        march = log.tell(lines.MARCH, day=self.day, whole=self.km, pace=km, terrain=terrain, reasons=reasons)
        with folded_into(march, log):
            for searcher in self.searchers_present:
                if not searcher.hindrance:
                    searcher.search(dice)
        stopped = self._march(HAZARD_HOURS if has_hazard else MARCH_HOURS, paces, dice)
        march.fill(km=self.made - start, made=self.made)
        if has_hazard and self.left and not stopped:
            log.tell(lines.HAZARD, face=face, chance=self.hazard)
        if stopped or has_hazard or not self.left or self._camp(dice).spend(self.party, dice):
            return True
        # Falling ill stops no span, but the table would not sit through another day without a word.
        return any(one.illnesses > before for one, before in health)

    def _march(self, hours: int, paces: dict[str, Pace], dice: Dice) -> bool:
        """Returns whether something stopped it."""
        carried = [one.character for one in travellers(self.party) if one.is_carried]

        def plan(character: Character) -> str:
            return (Activity.LIGHT if self.slow or character in carried else Activity.STRENUOUS).value

        self.campaign.scene = Scene.UNSAFE.value
        while hours and self.left:
            leg, left = self._ahead()
            if not (km := paces[leg.terrain].km):
                return True
            leg.enter(dice)
            on_leg = min(hours, rounds_until(left * MARCH_HOURS, km))
            passed = pass_span(self.party, on_leg * HOUR, plan, dice)
            self.made += min(left, km * (passed.rounds // HOUR) // MARCH_HOURS)
            hours -= on_leg
            if passed.stopped:
                return True
        return False

    def _camp(self, dice: Dice) -> CampNight:
        if not self.camping:
            return CampNight()
        with folded_into(self.party.log.tell(lines.CAMP), self.party.log):
            return travellers(self.party)[0].find_camp(self.camping, dice)

    def _arrive(self, dice: Dice) -> None:
        self.party.all(Travel).remove(self)
        if self.destination:
            self.destination.arrive(dice, told=lines.ARRIVES, km=self.km, days=self.day)
        else:
            self.party.log.tell(lines.ARRIVES, area=None, km=self.km, days=self.day)
