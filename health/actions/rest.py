"""Rest, or letting time pass."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips
from campaign.lines import LineKind, Phrase
from campaign.play.action import register
from campaign.time.clock import HOUR, OUTSIDE_A_FIGHT, Activity, Scene, spell
from characters.models import Character
from health.actions.downtime import REST, Downtime, doing
from health.actions.scene import set_scene
from health.outlook.until import UNTIL_FIT, RestTime, everyone_is_fit, resolve

BEFORE_FIT = LineKind("before_fit", "before everyone is fit")
RESTED = LineKind(
    "rested",
    "{time:minutes} of {doing}{until:?, until {until:moment}}.",
    rule="T4",
    story="time",
    recap="the party halts for {time:rough}",
)


@register
class Rest(Downtime):
    slug = REST
    title = "Rest, or let time pass"
    button = "Pass the time"
    rule = "T4"
    template = "health/rest_fields.html"
    gm_fields = ("scene",)

    time = RestTime(label="How long", initial=8 * HOUR, help_text="Such as 8h, 3 days or until morning.")
    scene = forms.ChoiceField(choices=OUTSIDE_A_FIGHT, widget=Chips)
    activity = forms.ChoiceField(label="The party is", choices=Activity.choices, initial="rest", widget=Chips)

    def prepare(self) -> None:
        scene = self.party.campaign.scene
        self.initial["scene"] = Scene.SAFE if scene == Scene.FIGHT else scene
        if self.replaying and self.data.get("scene") == Scene.FIGHT:
            # Stored rests may have been spent so, and must still play again.
            self.fields["scene"] = forms.ChoiceField(choices=Scene.choices, widget=Chips)
        self.fields["activity"].help_text = self.meanings()
        super().prepare()

    def obstacle(self) -> str:
        in_fight = self.party.campaign.scene == Scene.FIGHT
        return "The GM must end the fight first." if in_fight and not self.member.is_gm else ""

    def plan(self, character: Character) -> str:
        return self.own_activity(character) or self.cleaned_data["activity"]

    def clean(self) -> None:
        if not self.errors:
            resolve(self.cleaned_data, self.party, self.plan, self.member)

    def is_over(self) -> bool:
        return self.cleaned_data["until_fit"] and everyone_is_fit(self.party)

    def short_by(self, left: int) -> Phrase:
        return BEFORE_FIT() if self.cleaned_data["until_fit"] else super().short_by(left)

    def perform(self, dice: Dice) -> None:
        data, campaign = self.cleaned_data, self.party.campaign
        set_scene(self.party, data.get("scene", campaign.scene))
        activity, scene = data["activity"], campaign.scene
        passed = self.pass_and_tell(data["time"], self.plan, dice, RESTED, doing=doing(activity, scene))
        left = 0 if self.is_over() else data["time"] - passed.rounds
        time = UNTIL_FIT if data["until_fit"] else spell(left)
        self.finish(activity, left, {"time": time, "scene": scene, "activity": activity})
