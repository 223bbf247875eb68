"""Creatures and encounters in the site's search, for GMs alone."""

from django.db.models import QuerySet

from campaign.journal.search.full_text import SearchResult
from campaign.models import Member
from campaign.models.prepared import prepared
from campaign.words import fold
from health.fight.rules import fight_rules
from health.models import Encounter


@prepared(Encounter)
def _encounters(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign=campaign_id).order_by("-pk")


def in_bestiary(member: Member, words: list[str], limit: int) -> list[SearchResult]:
    if not member.is_gm:
        return []
    campaign, url = member.campaign, member.campaign.url("bestiary")

    def holds(text: str) -> bool:
        return all(map(fold(text).__contains__, words))

    encounters = [
        SearchResult(one.name, "Encounter", f"{url}#encounters", one.cast, secret=True)
        for one in _encounters(campaign.pk)
        if holds(f"{one.name} {one.cast}")
    ]
    creatures = [
        SearchResult(name, "Creature", campaign.url("bestiary", named=name) + "#creatures", "", secret=True)
        for name in sorted(
            filter(holds, fight_rules(campaign.ruleset_key).creature_names(campaign.pk)), key=fold
        )
    ]
    return [*encounters, *creatures][:limit]
