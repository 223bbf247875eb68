"""Herbs, for the journal's links, search and revisions."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from campaign.journal import saving
from campaign.journal.topic_types import NOTES, TopicType, Values
from campaign.models import Campaign, Member
from campaign.play.party import Party
from herbarium.models import Environment, Herb
from herbarium.models.dose import UNKNOWN_POISON
from herbarium.models.herb import MOST_PLACES, place_names


def save_herb(member: Member, herb: Herb | None = None, **values: Any) -> Herb:
    """Add or change a herb, as a revision. `values` are fields of `Herb`, with `environment` as names."""
    herb = herb or Herb(campaign=member.campaign)
    saving.save(herb, member, values)
    return herb


def poisons_for(member: Member) -> dict[str, str]:
    return dict(member.campaign.ruleset.poisons(Party.of(member), member))


class HerbTopics(TopicType):
    key, label, model, text = "herb", "Herb", Herb, "description"
    route, list_route, folder = "herb", "herbs", "Herbs"
    home, has_bin = "The Herbarium", True
    fields = {
        "name": "Name",
        "kind": "Kind",
        "poison": "Poison",
        "environment": "Environment",
        "season": "Season",
        "description": "Description",
        NOTES: "GM-only notes",
    }

    def visible_to(self, member: Member) -> QuerySet[Herb]:
        return Herb.objects.visible_to(member)

    def in_bin(self, member: Member) -> QuerySet[Herb]:
        return Herb.objects.visible_to(member, binned=True)

    def audience(self, row: Herb) -> tuple[str, list[int]]:
        return "gm" if row.hidden else "everyone", []

    def read(self, row: Herb) -> Values:
        return super().read(row) | {"environment": row.places}

    def write(self, row: Herb, values: Values) -> None:
        if "environment" in values:
            text, listed = values["environment"], not values.get("hidden", row.hidden)
            # An environment's own name may hold a comma.
            is_one = "," in text and Environment.objects.filter(campaign=row.campaign_id, name=text).exists()
            names = [text] if is_one else place_names(text)[:MOST_PLACES]
            places = [Environment.entered(row.campaign_id, name, listed) for name in names]
            values = values | {
                "environment": next(iter(places), None),
                "also_in": ", ".join(map(str, places[1:])),
            }
        if row.name and values.get("name", row.name) != row.name:
            values = {"seed": row.species.seed} | values
        if values.get("binned") is False:
            values = values | {"merged_into": None}
        super().write(row, values)

    def in_words(self, name: str, value: Any, campaign: Campaign) -> str:
        if name == "poison" and value:
            return poison_name(value, poisons_for(Member(campaign=campaign)))
        return super().in_words(name, value, campaign)

    def keywords(self, row: Herb) -> str:
        return f"{row.kind} {row.places} {row.season}"


def true_name(poison: str, party: Party) -> str:
    """What a dose keeps, whoever packs it, so that it reads right once the poison is known."""
    return poison_name(poison, party.campaign.ruleset.poisons(party, Member(is_gm=True)))


def poison_name(poison: str, poisons: Mapping[str, str]) -> str:
    """Where the ruleset has no poisons, an antitoxin keeps the name itself."""
    return poisons.get(poison, UNKNOWN_POISON) if poisons else poison
