"""What the forms of attacks and falls rest on."""

from functools import cached_property

from django.http import QueryDict

from campaign.dice import ServerDice, TypedDice
from campaign.dice.sources import Face
from campaign.lines import Phrase
from campaign.models import Event
from campaign.play.party import Party
from campaign.play.secret_rolls import MayBeSecret
from campaign.words import whole_number
from characters.forms import modifier_field
from health.darkmaster.fight.blow import Blow
from health.darkmaster.fight.models.table import Edition
from health.darkmaster.fight.odds import odds_of_blow
from health.darkmaster.fight.wording import ATTACK_ROLL
from health.outlook.odds.outcomes import Odds


class DiceAgainstAFoe(TypedDice):
    """Asking for a further die, or refusing a spare one, would let a player try faces to find the Defense."""

    def draw(self, sides: int, label: Phrase, secret: bool) -> Face:
        if label.kind is ATTACK_ROLL or (self.left and self.left[0] <= sides):
            return super().draw(sides, label, secret)
        return ServerDice.draw(self, sides, label, secret)

    def finish(self) -> None:
        pass


class OnTheTables(MayBeSecret):
    """It records the edition of the tables that it read, and is always played again on that one."""

    button = "Roll"
    rolls = True

    modifier = modifier_field()

    @classmethod
    def refill(cls, data: QueryDict, event: Event, party: Party) -> None:
        data.setlist("edition", event.inputs.get("edition", []))

    @cached_property
    def edition(self) -> Edition:
        number = (whole_number(self.data.get("edition") or "") or 0) if self.replaying else None
        return Edition.of(self.party.campaign.pk, number)

    @property
    def inputs(self) -> dict[str, list[str]]:
        return super().inputs | {"edition": [str(self.edition.number)]}

    def blows(self) -> list[Blow]:
        raise NotImplementedError

    def own_odds(self) -> list[Odds]:
        return [odds_of_blow(blow, self.member.is_gm) for blow in self.blows()]
