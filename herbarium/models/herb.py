from django.db import models

from campaign.calendar import Season
from campaign.models import Binnable, Member, State
from campaign.play.party import Party
from campaign.words import fold


class Kind(models.TextChoices):
    CLOTTING = "clotting"
    MENDING = "mending"
    REJUVENATING = "rejuvenating"
    ANTITOXIN = "antitoxin"
    SPECIAL = "special"


class Environment(State):
    on_demand = lasting = True

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def named(party: Party, name: str) -> "Environment":
        """The party's environment of that name in any spelling, added if it is new."""
        known = (one for one in party.all(Environment) if fold(one.name) == fold(name))
        return next(known, None) or party.add(Environment(name=name[:1].upper() + name[1:]))


class HerbQuerySet(models.QuerySet["Herb"]):
    def visible_to(self, member: Member) -> "HerbQuerySet":
        herbs = self.filter(campaign=member.campaign_id, binned=False)
        return herbs if member.is_gm else herbs.filter(hidden=False)


class Herb(Binnable):
    """An entry of the Herbarium. Its edits have revisions of their own, so undo only bins it."""

    on_demand = True
    linked = ("environment",)
    outside_undo = (
        *("name", "kind", "poison", "environment", "season", "hidden", "picture"),
        *("found_by", "found_in", "found_at"),
    )
    prose = ("description", "gm_notes")

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=20, choices=Kind)
    # For an antitoxin: the ruleset's key for the poison, or its name where the ruleset has no poisons.
    poison = models.CharField(max_length=80, blank=True)
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, related_name="+")
    season = models.CharField(max_length=10, choices=Season, blank=True)
    hidden = models.BooleanField(default=False)
    description = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    picture = models.ForeignKey("pictures.Picture", models.SET_NULL, null=True, related_name="+")
    found_by = models.ForeignKey("characters.Character", models.SET_NULL, null=True, related_name="+")
    found_in = models.ForeignKey("herbarium.Area", models.SET_NULL, null=True, related_name="+")
    found_at = models.BigIntegerField(null=True)

    objects = HerbQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.campaign.get_absolute_url()}herbs/{self.pk}/"
