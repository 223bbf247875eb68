"""The scene, Next round and Rest."""

from django import forms

from campaign.clock import HOUR, Activity, Scene, spell
from campaign.dice import Dice
from campaign.fields import Chips, Number, Span
from campaign.play.action import Action, register
from campaign.play.party import Party
from campaign.refusal import Refusal
from characters.models import Character
from health.passing import Passed, Plan, pass_time


def set_scene(party: Party, scene: str) -> None:
    if party.campaign.scene == Scene.FIGHT != scene:
        for character in party.characters:
            character.in_fight = Activity.STRENUOUS.value
    party.campaign.scene = scene


class Passing(Action):
    rolls = moves_time = True

    def pass_and_tell(self, rounds: int, plan: Plan, dice: Dice, doing: str) -> Passed:
        log, calendar = self.party.log, self.party.campaign.calendar
        headline = log.tell("", story="time", rule="T4")
        passed = pass_time(self.party, rounds, plan, dice)
        headline.text = f"{spell(passed.rounds)} {doing}, until {calendar.moment_name(self.party.now)}."
        if passed.rounds < rounds:
            left = spell(rounds - passed.rounds)
            log.tell(f"Time stops here, with {left} still to go, so that the table can respond.", rule="T6")
        return passed


@register
class SetScene(Action):
    slug = "scene"
    title = "Scene"
    rule = "T3"
    gm_only = True

    scene = forms.ChoiceField(choices=Scene.choices, widget=Chips)

    def prepare(self) -> None:
        self.initial["scene"] = self.party.campaign.scene

    def perform(self, dice: Dice) -> None:
        set_scene(self.party, self.cleaned_data["scene"])
        self.party.log.tell(f"The scene is now {Scene(self.party.campaign.scene).label}.", rule="T3")


@register
class NextRound(Passing):
    slug = "next_round"
    title = "Fight rounds"
    button = "Pass them"
    rule = "T4"

    count = Number(1, 1000, label="Rounds", initial=1)

    def perform(self, dice: Dice) -> None:
        if not self.member.is_gm and self.party.campaign.scene != Scene.FIGHT:
            raise Refusal("Only the GM starts a fight.")
        set_scene(self.party, Scene.FIGHT.value)
        self.pass_and_tell(self.cleaned_data["count"], lambda one: one.in_fight, dice, "of fighting")


@register
class Rest(Passing):
    slug = "rest"
    title = "Rest, or let time pass"
    button = "Pass the time"
    rule = "T4"
    template = "health/rest_fields.html"
    gm_fields = ("scene",)

    time = Span(label="How long", initial=8 * HOUR, help_text="Such as 10 minutes, 8h or 3 days.")
    scene = forms.ChoiceField(choices=Scene.choices, widget=Chips)
    activity = forms.ChoiceField(label="The party is", choices=Activity.choices, initial="rest", widget=Chips)

    def prepare(self) -> None:
        scene = self.party.campaign.scene
        self.initial["scene"] = Scene.SAFE if scene == Scene.FIGHT else scene
        meanings = self.party.campaign.ruleset.activities
        self.fields["activity"].help_text = " ".join(
            f"{name}: {meanings[k]}." for k, name in Activity.choices
        )
        for character in self.mine:
            if not (character.dead or character.waits or character.apart or character.foe):
                self.fields[f"activity_{character.ref}"] = forms.ChoiceField(
                    label=character.name,
                    choices=[("", "As the party"), *Activity.choices],
                    required=False,
                    initial=character.activity,
                )

    def own_activities(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("activity_")]

    def obstacle(self) -> str:
        in_fight = self.party.campaign.scene == Scene.FIGHT
        return "The GM must end the fight first." if in_fight and not self.member.is_gm else ""

    def plan(self, character: Character) -> str:
        data = self.cleaned_data
        is_theirs = character.is_run_by(self.member)
        own = data.get(f"activity_{character.ref}") if is_theirs else character.activity
        return str(own or data["activity"])

    def perform(self, dice: Dice) -> None:
        if reason := self.obstacle():
            raise Refusal(reason)
        data, campaign = self.cleaned_data, self.party.campaign
        set_scene(self.party, data.get("scene", campaign.scene))
        activity = "rest" if data["activity"] == Activity.REST else Activity(data["activity"]).label.lower()
        passed = self.pass_and_tell(
            data["time"], self.plan, dice, f"of {activity} ({Scene(campaign.scene).label})"
        )
        for character in self.party.characters:
            if character.apart or character.waits or character.dead:
                continue
            if self.plan(character) != data["activity"]:
                character.tell(f"For {character}: {Activity(self.plan(character)).label.lower()}.")
            # A span that stopped early will be taken up again, so its plans stand.
            if passed.rounds == data["time"]:
                character.activity = ""
