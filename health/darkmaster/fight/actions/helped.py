"""Foraging is a Skill Roll here, so it can be helped (R1)."""

from campaign.play.action import register
from health.darkmaster.forms import Helped
from herbarium.actions import forage
from herbarium.models.area import FOOD


@register
class Forage(Helped, forage.Forage):
    more_fields = ("helpers", *forage.Forage.more_fields)  # type: ignore[assignment]

    def prepare(self) -> None:
        super().prepare()
        # Food has a roll of its own (R4). Searches that are stored still play again as they were made.
        if not self.replaying:
            self.options(
                "kind", {key: name for key, name in self.fields["kind"].widget.choices if key != FOOD}
            )

    def alternatives(self) -> list[tuple[str, str]]:
        return [("Food instead", self.party.campaign.action_url("find_food"))]
