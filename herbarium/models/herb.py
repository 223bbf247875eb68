import re
from typing import Any

from django.db import models
from django.db.models import Q

from campaign.forms.bounds import within
from campaign.journal.models import Alias
from campaign.models import Binnable, Event, Member, State
from campaign.models.campaign import address
from campaign.models.folded import Folded
from campaign.play.party import Party
from campaign.time.calendar import Season
from campaign.words import capital, fold
from herbarium.drawing.species import SEEDS, Species

LONGEST_PLACE, MOST_PLACES = 60, 30


def place_names(text: str) -> list[str]:
    """The environments in "Forest, Hills", each once."""
    names = filter(None, (" ".join(name.split()) for name in text.split(",")))
    return list({fold(name): name for name in names}.values())


class Kind(models.TextChoices):
    CLOTTING = "clotting"
    MENDING = "mending"
    REJUVENATING = "rejuvenating"
    ANTITOXIN = "antitoxin"
    SPECIAL = "special"


class Environment(State):
    """Seen by everyone if `listed`, and otherwise by those who can see a herb or area that has it.

    None is ever deleted, since undo may bring back a dose or an area that names it.
    """

    on_demand = lasting = True
    outside_undo = ("name", "listed")

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_PLACE)
    listed = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name

    def rename(self, name: str) -> list["Herb"]:
        """Returns the herbs that grow here. The caller holds the campaign's lock."""
        herbs = list(Herb.objects.filter(campaign=self.campaign_id).growing_in(self))
        Environment.objects.filter(pk=self.pk).update(name=name)
        for herb in herbs:
            herb.also_in = ", ".join(name if one == self.name else one for one in place_names(herb.also_in))
        Herb.objects.bulk_update(herbs, ["also_in"])
        return herbs

    @staticmethod
    def named(party: Party, name: str) -> "Environment":
        """The party's environment of that name in any spelling, added if it is new."""
        places = sorted(party.all(Environment), key=lambda one: not one.listed)
        known = (one for one in places if fold(one.name) == fold(name))
        return next(known, None) or party.add(Environment(name=capital(name)))

    @staticmethod
    def entered(campaign_id: int, name: str, listed: bool = True) -> "Environment":
        """As `named`, outside an action. The caller holds the campaign's lock."""
        name = " ".join(name.split())
        # A player may have given a listed one the name of a secret one.
        places = Environment.objects.filter(campaign=campaign_id).order_by("-listed", "pk")
        known = (one for one in places if fold(one.name) == fold(name))
        found = next(known, None) or Environment(campaign_id=campaign_id, listed=False)
        if (listed and not found.listed) or not found.pk:
            found.name, found.listed = found.name or capital(name)[:LONGEST_PLACE], listed
            found.save()
        return found


class HerbQuerySet(models.QuerySet["Herb"]):
    def visible_to(self, member: Member, binned: bool = False) -> "HerbQuerySet":
        herbs = self.filter(campaign=member.campaign_id, binned=binned)
        if binned and not member.is_gm:
            herbs = herbs.exclude(
                pk__in=Event.objects.filter(campaign=member.campaign_id).made_in_error(Herb)
            )
        return herbs if member.is_gm else herbs.filter(hidden=False)

    def growing_in(self, place: Environment) -> "HerbQuerySet":
        # SQLite runs a pattern in Python, so a plain test comes first.
        also = Q(also_in__contains=place.name) & Q(also_in__regex=f"(^|, ){re.escape(place.name)}(,|$)")
        return self.filter(Q(environment=place) | also)

    def growing_now(self, area: Any, season: str) -> "HerbQuerySet":
        if not (area and area.environment):
            return self.none()
        usual = self.growing_in(area.environment).filter(season=season, only_in=None)
        return usual | self.filter(only_in=area)

    def called(self, text: str, member: Member) -> "HerbQuerySet":
        """With this in their name, or in an earlier one that `member` knew."""
        holds = Q(folded__contains=fold(text))
        return self.filter(
            holds | Q(topic__in=Alias.objects.visible_to(member).filter(holds).values("topic"))
        )


class Herb(Binnable):
    """An entry of the Herbarium. Its edits have revisions of their own, so undo only bins it.

    Every member reads and edits it unless it is `hidden`. `gm_notes` is for GMs alone.
    """

    on_demand = numerous = True
    linked = ("environment",)
    outside_undo = (
        *("name", "kind", "poison", "environment", "also_in", "season", "hidden", "picture"),
        *("only_in", "found_by", "found_in", "found_at", "folded", "merged_into", "position", "seed"),
    )
    prose = ("description", "gm_notes")

    name = models.CharField(max_length=80)
    folded = Folded()
    # With none, it has no effect in the rules.
    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    # For an antitoxin: the ruleset's key for the poison, or its name where the ruleset has no poisons.
    poison = models.CharField(max_length=80, blank=True)
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, related_name="+")
    # The names of its other environments, with commas between.
    also_in = models.TextField(blank=True)
    season = models.CharField(max_length=10, choices=Season, blank=True)
    # For a special herb: the one place where it grows.
    only_in = models.ForeignKey("herbarium.Area", models.SET_NULL, null=True, related_name="+")
    hidden = models.BooleanField(default=False)
    description = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    picture = models.ForeignKey("pictures.Picture", models.SET_NULL, null=True, related_name="+")
    # What its drawing grows from. With 0, that is its name.
    seed = models.IntegerField(default=0, validators=within(0, SEEDS))
    found_by = models.ForeignKey("characters.Character", models.SET_NULL, null=True, related_name="+")
    found_in = models.ForeignKey("herbarium.Area", models.SET_NULL, null=True, related_name="+")
    found_at = models.BigIntegerField(null=True)
    # For a duplicate in the bin: the herb that its doses now count under.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="duplicates")

    objects = HerbQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "folded"], name="herbs_by_name"),
            models.Index(fields=["environment", "season", "folded"], name="herbs_by_habitat"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("herb", self.campaign_id, self.pk)

    @property
    def places(self) -> str:
        return ", ".join(filter(None, [str(self.environment or ""), self.also_in]))

    @property
    def species(self) -> Species:
        return Species.of(self.name, self.seed, self.kind, str(self.environment or ""))

    @property
    def drawing_url(self) -> str:
        return address("herb_drawing", self.campaign_id, self.pk, v=self.species.version)

    def grows_in(self, place: Environment) -> bool:
        return self.environment == place or place.name in place_names(self.also_in)
