from typing import NamedTuple

from campaign.models import Member
from campaign.play.party import Party
from campaign.words import Parts, total
from herbarium.models import Area, Herb, Kind


class Bonus(NamedTuple):
    total: int
    parts: Parts


class SearchBonuses:
    """What a search where the party is would add to its roll, on the ruleset's own scale."""

    def __init__(self, party: Party, member: Member) -> None:
        self.area = next((area for area in Area.known(party, member) if area.here and area.environment), None)
        self.forager = next((one for one in party.visible_to(member) if not one.foe), None)

    def bonus(self, herb: Herb) -> Bonus | None:
        """None if it cannot be searched for."""
        if not (self.area and self.forager) or herb.hidden or herb.kind in ("", Kind.SPECIAL):
            return None
        check = self.forager.patient.search_check
        own, parts = check([], 0).parts, check(self.area.modifiers(herb.kind, herb), 0).parts
        return Bonus(total(parts) - total(own), [part for part in parts if part[1] and part not in own])
