"""Foraging and examining a herb are Skill Rolls here, so they can be helped (R1)."""

from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from health.darkmaster.forms import Helped
from herbarium.actions import forage, identifying
from herbarium.models.area import FOOD


@register
class Forage(MayBeSecret, Helped, forage.Forage):
    more_fields = ("helpers", *forage.Forage.more_fields, "secret")  # type: ignore[assignment]

    def prepare(self) -> None:
        super().prepare()
        # Food has a roll of its own (R4). Searches that are stored still play again as they were made.
        if not self.replaying:
            self.options(
                "kind", {key: name for key, name in self.fields["kind"].widget.choices if key != FOOD}
            )

    def alternatives(self) -> list[tuple[str, str]]:
        return [("Food instead", self.party.campaign.action_url("find_food"))]


@register
class Identify(MayBeSecret, Helped, identifying.Identify):
    more_fields = ("helpers", "modifier", "secret")  # type: ignore[assignment]
