"""Where someone is, and what they plan to do there."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, flag
from campaign.lines import LineKind
from campaign.models import Member
from campaign.play.action import register
from campaign.time.clock import Activity, Scene
from characters.forms import AboutCharacter

PLACES = {"party": "With the party", "apart": "Apart", "offstage": "Offstage", "retired": "Retired"}

PLACED = LineKind(
    "placed",
    "{who} is {place:lower}{scene:?: {scene:scene}, {activity:activity}"
    "|{keeps_out:?, and keeps out of the fight}}.",
    rule="T3",
    plain=True,
)
HIDDEN_OR_SHOWN = LineKind(
    "hidden_or_shown", "{who} is {hidden:?hidden from|shown to} the players.", secret=True
)
PLANS = LineKind("plans", "{who} plans on {activity:activity}.")


@register
class SetPresence(AboutCharacter):
    slug = "place"
    intro = (
        "One who is apart has a scene and activity of their own. For one offstage or retired no time passes."
    )
    rule = "T3"
    gm_only = is_edit = True

    place = forms.ChoiceField(label="Where", choices=PLACES, widget=Chips)
    scene = forms.ChoiceField(label="Scene, when apart", choices=Scene.choices)
    activity = forms.ChoiceField(label="Activity, when apart", choices=Activity.choices)
    in_fight = forms.ChoiceField(label="In the party’s fight rounds", choices=Activity.choices)
    hidden = flag("Hidden from the players")

    def prepare(self) -> None:
        super().prepare()
        who = self.who
        self.title = f"Where is {who}?"
        place = (
            "retired" if who.retired else "offstage" if who.offstage else "apart" if who.apart else "party"
        )
        self.initial.update(place=place, scene=who.scene, activity=who.activity or Activity.REST)
        self.initial.update(in_fight=who.in_fight, hidden=who.hidden)
        if Member.objects.filter(pk=who.owner_id or 0, is_gm=False).exists() and not who.hidden:
            del self.fields["hidden"]

    def perform(self, dice: Dice) -> None:
        who, data = self.who, {name: self[name].initial for name in self.fields} | self.edits
        place, was_hidden = data["place"], who.hidden
        who.retired, who.offstage = place == "retired", place == "offstage"
        if place == "apart":
            who.apart, who.activity = self.cleaned_data["scene"], self.cleaned_data["activity"]
        elif who.apart:
            who.apart = who.activity = ""
        who.in_fight, who.hidden = data["in_fight"], data.get("hidden", False)
        doing = {"scene": who.apart, "activity": who.activity} if who.apart else {}
        who.tell(PLACED, place=PLACES[place], keeps_out=who.in_fight != Activity.STRENUOUS, **doing)
        if who.hidden != was_hidden:
            who.tell(HIDDEN_OR_SHOWN, hidden=who.hidden)


@register
class PlanActivity(AboutCharacter):
    slug = "plan"
    is_routine = True
    intro = "The GM’s Rest form starts from this choice."
    rule = "T4"

    activity = forms.ChoiceField(label="When time next passes", widget=forms.RadioSelect)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"What will {self.who} do?"
        self.initial["activity"] = self.who.activity
        meanings = self.party.campaign.ruleset.activities
        self.options("activity", {key: f"{label}: {meanings[key]}" for key, label in Activity.choices})

    def obstacle(self) -> str:
        return f"{self.who} is apart, so the GM sets their activity." if self.who.apart else ""

    def perform(self, dice: Dice) -> None:
        self.who.activity = self.cleaned_data["activity"]
        self.who.tell(PLANS, activity=self.who.activity)
