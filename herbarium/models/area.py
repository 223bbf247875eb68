"""A place as the rules see it: arriving there (D31), and searching it for herbs (D29, D30)."""

from typing import Any

from django.db import models

from campaign.dice import Dice, Roll
from campaign.journal.models import Entry
from campaign.lines import LineKind, Secret
from campaign.models import Binnable, Member, State
from campaign.models.campaign import address
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.time.calendar import Season
from campaign.time.clock import DAY, OUTSIDE_A_FIGHT, Scene
from campaign.words import Parts, count
from characters.models import Character, Item
from herbarium.models.dose import Dose
from herbarium.models.herb import Environment, Herb, Kind
from herbarium.models.whereabouts import Infection, Visit

FOOD = "food"
FORAGED_FOOD = "Day of foraged food"

ARRIVES = LineKind("arrives", "The party comes to {area}.", "{scene:?The scene is now {scene:scene}.}")
FINDS = LineKind("finds", "{who} finds a dose of {dose} in {area}.", rule="D29", tone="good", story="found")
FIND_UNNAMED = LineKind("find_unnamed", "It has no name yet: {who} may give it one.", rule="D30")
FINDS_FOOD = LineKind("finds_food", "{who} finds a day’s food in {area}.", tone="good", rule="D29")
FINDS_NOTHING = LineKind(
    "finds_nothing",
    "{who} finds no {kind}{herbs:? herbs}. {area:cap} counts as searched for that this season.",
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


class Terrain(models.TextChoices):
    NORMAL = "normal"
    ROUGH = "rough"
    ARDUOUS = "arduous"


class AreaQuerySet(models.QuerySet["Area"]):
    def visible_to(self, member: Member) -> "AreaQuerySet":
        pages = Entry.objects.visible_to(member).filter(pk=models.OuterRef("page"))
        return self.filter(models.Exists(pages), campaign=member.campaign_id, binned=False, withdrawn=False)


class Area(Binnable):
    """The game state of a place. Its text, secrets and readers are those of its `page`: see `place_pages`."""

    on_demand = True
    linked = ("environment",)
    outside_undo = ("page", "hidden", "withdrawn")

    page = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="area")
    name = models.CharField(max_length=120)
    # Its page is not for everyone.
    hidden = models.BooleanField(default=False)
    # Its page is in the bin, private, or no longer that of a place. What happened there still replays.
    withdrawn = models.BooleanField(default=False)
    within = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # With none, there is nothing to forage.
    environment = models.ForeignKey(Environment, models.RESTRICT, null=True, related_name="+")
    vegetation = models.CharField(max_length=10, choices=Vegetation, default=Vegetation.NORMAL.value)
    terrain = models.CharField(max_length=10, choices=Terrain, default=Terrain.NORMAL.value)
    # The scene that arriving sets, if any.
    safety = models.CharField(max_length=10, choices=OUTSIDE_A_FIGHT, blank=True, default="")
    # For GMs alone: the ruleset's key for it, or its name where the ruleset has no diseases.
    disease = models.CharField(max_length=80, blank=True, default="")
    # The party is here: searches and "grows here now" start from it.
    here = models.BooleanField(default=False)

    objects = AreaQuerySet.as_manager()

    marks: list["SearchMark"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("entry", self.campaign_id, self.page_id or 0)

    @property
    def mention(self) -> Secret | str:
        return self.party.secret(self.name, "an unknown place") if self.hidden else self.name

    @staticmethod
    def known(party: Party, member: Member, replaying: bool = False) -> list["Area"]:
        """The places that a form may offer to `member`."""
        places = party.all(Area)
        return [
            one for one in places if replaying or not (one.withdrawn or (one.hidden and not member.is_gm))
        ]

    def is_inside(self, other: "Area") -> bool:
        outer = {one.pk: one.within_id for one in self.party.all(Area)}
        step = self.within_id
        while step and step != other.pk:
            step = outer.pop(step, None)
        return bool(step)

    @property
    def searched(self) -> list["SearchMark"]:
        return [mark for mark in self.marks if mark.until > self.party.now]

    @staticmethod
    def leave(party: Party) -> None:
        """The party is between places."""
        for area in party.all(Area):
            area.here = False
        party.all(Infection).clear()

    def arrive(self, dice: Dice, in_passing: bool = False, told: LineKind = ARRIVES, **values: Any) -> None:
        """The party enters. A fight goes on wherever it moves to, and so does a march."""
        party, was_here = self.party, self.here
        scene = "" if in_passing or party.campaign.scene in (self.safety, Scene.FIGHT) else self.safety
        party.campaign.scene = scene or party.campaign.scene
        party.log.tell(told, area=self, scene=scene, **values)
        if not was_here:
            Area.leave(party)
            self.here = True
            party.add(Visit(area=self, at=party.now))
            self.infect(dice)

    def infect(self, dice: Dice) -> None:
        """The party, which is here, meets this place's disease for the first time."""
        self.party.all(Infection).clear()
        if self.disease:
            self.party.add(Infection(disease=self.disease))
        if infection := Infection.around(self.party):
            infection.strike(dice)

    def modifiers(self, kind: str, herb: Herb | None = None, conserved: bool = False) -> Parts:
        season = self.campaign.season
        # Where a herb's entry is silent, it neither helps nor hinders.
        place, its_season = (herb.environment, herb.season) if herb else (None, "")
        in_place = not (herb and place) or bool(self.environment and herb.grows_in(self.environment))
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
        # One who searches on the march may have chosen it before it was hidden.
        herb = herb if herb and not herb.hidden else None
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
            Item.stow(forager, 1, name=FORAGED_FOOD)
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
