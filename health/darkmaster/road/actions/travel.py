"""Travel with Darkmaster's choices, and a night in camp."""

from collections.abc import Sequence

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.time.clock import HOUR, Scene
from characters.forms import modifier_field
from health.actions import rest
from health.actions.passing import Passing
from health.darkmaster.road.camp import find_camp
from health.road.actions import setting_out
from health.road.forms import AsOneParty
from health.road.models.travel import Ground, Travel

CAMPS = LineKind(
    "darkmaster.camps",
    "The party {time:?camps for {time:span}, until {until:moment}|looks for a place to camp}.",
    rule="R8",
)


class TravelFields(Action):
    columns: Sequence[str] = ("slow", "mounted", "hazard", "camping", "provided")
    shown: Sequence[str] = ("slow", "mounted")

    slow = flag("A slow pace", "Half as far, but wounds stay shut and Injuries heal.")
    mounted = flag("Mounted")
    hazard = Number.of(
        Travel,
        "hazard",
        label="Daily chance of a hazard",
        required=False,
        help_text="In 100. The wild has 20.",
    )
    camping = forms.ChoiceField(
        label="Camping rolls", choices=[("", "None: every night is good"), *Ground.choices], required=False
    )
    provided = flag(
        "Do not start on the rations", "Otherwise the party lives off its packs from the first day."
    )


@register
class SetOut(TravelFields, setting_out.SetOut):
    pass


@register
class ChangeTravel(TravelFields, setting_out.ChangeTravel):
    pass


@register
class Camp(AsOneParty, Passing):
    slug = "camp"
    title = button = "Make camp"
    intro = "The best wanderer rolls, and the others help. A good night is 16 hours of safe rest."
    rule = "R8"
    more_fields = ("modifier",)

    ground = forms.ChoiceField(choices=Ground.choices, initial=Ground.NORMAL.value, widget=Chips)
    modifier = modifier_field()

    def obstacle(self) -> str:
        reasons = {Scene.FIGHT.value: "The fight must end first.", Scene.HAVEN.value: "A Haven has beds."}
        return reasons.get(self.party.campaign.scene, "")

    def way_out(self) -> tuple[str, str] | None:
        return "rest", "Rest"

    def perform(self, dice: Dice) -> None:
        party, began = self.party, self.party.now
        headline = party.log.tell(CAMPS)
        night = find_camp(party, self.cleaned_data["ground"], dice, self.cleaned_data["modifier"] or 0)
        night.spend(party, dice)
        headline.fill(time=party.now - began, until=party.now)
        self.tell_stop(began + night.hours * HOUR - party.now)


@register
class Rest(rest.Rest):
    def alternatives(self) -> list[tuple[str, str]]:
        campaign = self.party.campaign
        is_wild = self.member.is_gm and campaign.scene == Scene.UNSAFE
        return [("Roll for a camp instead", campaign.action_url("camp"))] * is_wild
