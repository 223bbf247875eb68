"""Where herbs are searched for, and the search itself (D29, D30)."""

from django.db import models

from campaign.dice import Dice, Roll
from campaign.lines import LineKind
from campaign.models import Binnable, Member, State
from campaign.models.campaign import address
from campaign.refusal import Refusal
from campaign.time.calendar import Season
from campaign.time.clock import DAY
from campaign.words import Parts, count
from characters.models import Character, Item
from herbarium.models.dose import Dose
from herbarium.models.herb import Environment, Herb, Kind

FOOD = "food"

FINDS = LineKind("finds", "{who} finds a dose of {dose} in {area}.", rule="D29", tone="good", story="found")
FIND_UNNAMED = LineKind("find_unnamed", "It has no name yet: {who} may give it one.", rule="D30")
FINDS_FOOD = LineKind("finds_food", "{who} finds a day’s food in {area}.", tone="good", rule="D29")
FINDS_NOTHING = LineKind(
    "finds_nothing", "{who} finds no {kind}{herbs:? herbs}. {area} counts as searched for that this season."
)
SEARCH_COMPLICATED = LineKind(
    "search_complicated", "The search brings a complication, for the GM to tell.", rule="D29"
)


class Vegetation(models.TextChoices):
    LUSH = "lush", "Lush (jungle)"
    ABUNDANT = "abundant", "Abundant (forest, marsh)"
    NORMAL = "normal", "Normal (farmland, grassland)"
    SCARCE = "scarce", "Scarce (scrub, steppe, shore)"
    BARREN = "barren", "Barren (glacier, desert)"


VEGETATION = {"lush": 10, "abundant": 0, "normal": -10, "scarce": -20, "barren": -40}


class AreaQuerySet(models.QuerySet["Area"]):
    def visible_to(self, member: Member) -> "AreaQuerySet":
        return self.filter(campaign=member.campaign_id, binned=False)


class Area(Binnable):
    on_demand = True
    linked = ("environment",)

    name = models.CharField(max_length=80)
    environment = models.ForeignKey(Environment, models.RESTRICT, related_name="+")
    vegetation = models.CharField(max_length=10, choices=Vegetation)
    # The party is here: searches and "grows here now" start from it.
    here = models.BooleanField(default=False)

    objects = AreaQuerySet.as_manager()

    marks: list["SearchMark"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("area", self.campaign_id, self.pk)

    @property
    def searched(self) -> list["SearchMark"]:
        return [mark for mark in self.marks if mark.until > self.party.now]

    def arrive(self) -> None:
        for area in self.party.all(Area):
            area.here = area is self

    def modifiers(self, kind: str, herb: Herb | None = None, conserved: bool = False) -> Parts:
        season = self.campaign.season
        # Where a herb's entry is silent, it neither helps nor hinders.
        place, its_season = (herb.environment, herb.season) if herb else (None, "")
        in_place = not (herb and place) or herb.grows_in(self.environment)
        in_season = its_season in ("", season)
        vegetation = (f"{self.vegetation} vegetation", VEGETATION[self.vegetation])
        if place and its_season and in_place and in_season:
            parts = [("known herb", 10), (vegetation[0], max(0, vegetation[1]))]
        else:
            parts = [vegetation if in_place else ("wrong environment", VEGETATION["barren"])]
            if season == Season.WINTER or not in_season:
                parts.append(("winter" if in_season else "out of season", -30))
        if conserved:
            parts.append(("conservable", -30))
        if any(mark.kind == kind for mark in self.searched):
            parts.append(("already searched", -50))
        return [part for part in parts if part[1]]

    def search(
        self,
        forager: Character,
        kind: str,
        dice: Dice,
        *,
        herb: Herb | None = None,
        poison: tuple[str, str] = ("", ""),
        conserved: bool = False,
        modifier: int = 0,
        name: str = "",
    ) -> None:
        """Search for one dose. `poison` is an antitoxin's key and name, and `name` is for a new herb."""
        if kind == Kind.SPECIAL:
            raise Refusal("No search turns up a special herb. Those come from the GM.")
        if self._roll(forager, kind, self.modifiers(kind, herb, conserved), modifier, dice).band.failed:
            return
        dose = Dose.pick(forager, kind=kind, conserved=conserved, poison=poison[0], poison_name=poison[1])
        dose.herb, dose.name = herb, herb.name if herb else ""
        dose.finder, dose.area, dose.environment = forager, self, self.environment
        dose.season = self.campaign.season
        found = forager.tell(FINDS, area=self)
        if name:
            dose.name_herb(name, story="")
        elif not herb:
            forager.tell(FIND_UNNAMED)
        found.fill(dose=dose)

    def search_for_food(self, forager: Character, dice: Dice, modifier: int = 0) -> None:
        if not self._roll(forager, FOOD, self.modifiers(FOOD), modifier, dice).band.failed:
            Item.stow(forager, 1, name="Day of foraged food")
            forager.tell(FINDS_FOOD, area=self)

    def _roll(self, forager: Character, kind: str, modifiers: Parts, modifier: int, dice: Dice) -> Roll:
        forager.require_able()
        forager.require_no_fight("forage")
        Outing.set_out(forager, for_food=kind == FOOD)
        roll = forager.roll(forager.patient.search_check(modifiers, modifier), dice, "D29")
        if roll.band.failed:
            self.marks[:] = self.searched
            if not any(mark.kind == kind for mark in self.marks):
                until = self.campaign.calendar.season_ends(self.party.now)
                self.marks.append(SearchMark(area=self, kind=kind, until=until))
            forager.tell(FINDS_NOTHING, kind=kind, herbs=kind != FOOD, area=self)
        if roll.band.key in ("partial", "critical_failure"):
            forager.tell(SEARCH_COMPLICATED)
        return roll


class SearchMark(State):
    parent, kept_in = "area", "marks"

    area = models.ForeignKey(Area, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    until = models.BigIntegerField()


class Outing(State):
    """A search that a character made on `day` of the clock."""

    parent, kept_in = "character", "outings"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    day = models.BigIntegerField()
    for_food = models.BooleanField()

    @staticmethod
    def today(forager: Character) -> list["Outing"]:
        return [outing for outing in forager.outings if outing.day == forager.party.now // DAY]

    @staticmethod
    def is_done(forager: Character) -> bool:
        return bool(len(Outing.today(forager)) >= forager.campaign.rule("searches_a_day"))

    @staticmethod
    def set_out(forager: Character, for_food: bool) -> None:
        today = Outing.today(forager)
        if Outing.is_done(forager):
            times = count(len(today), "time") if len(today) > 1 else "once"
            raise Refusal(f"{forager} has already searched {times} today.", "by")
        if any(outing.for_food != for_food for outing in today):
            raise Refusal(f"{forager} may search for food or for herbs in one day, not both.", "by")
        forager.outings[:] = [
            *today,
            Outing(character=forager, day=forager.party.now // DAY, for_food=for_food),
        ]
