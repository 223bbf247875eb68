"""The scene, and Next round."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.play.party import Party
from campaign.time.clock import Activity, Scene
from health.actions.passing import Passing
from health.models import Fight

FIGHT_ROUNDS = LineKind(
    "fight_rounds", "{time:span} of fighting{until:?, until {until:moment}}.", rule="T4", story="fight"
)
SCENE_SET = LineKind("scene_set", "The scene is now {scene:scene}.", rule="T3")
# A kind of its own, by which a recap tells two fights apart.
FIGHT_ENDS = LineKind("fight_ends", SCENE_SET.text, rule="T3")


def set_scene(party: Party, scene: str) -> None:
    Fight.follow(party, scene)
    if party.campaign.scene == Scene.FIGHT != scene:
        for character in party.characters:
            character.in_fight = Activity.STRENUOUS.value
    party.campaign.scene = scene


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
        was, scene = self.party.campaign.scene, self.cleaned_data["scene"]
        set_scene(self.party, scene)
        self.party.log.tell(FIGHT_ENDS if was == Scene.FIGHT != scene else SCENE_SET, scene=scene)


@register
class NextRound(Passing):
    slug = "next_round"
    title = "Fight rounds"
    button = "Pass them"
    rule = "T4"

    count = Number(1, 1000, label="Rounds", initial=1)

    def obstacle(self) -> str:
        may = self.member.is_gm or self.party.campaign.scene == Scene.FIGHT
        return "" if may else "Only the GM starts a fight."

    def perform(self, dice: Dice) -> None:
        set_scene(self.party, Scene.FIGHT.value)
        self.pass_and_tell(self.cleaned_data["count"], lambda one: one.in_fight, dice, FIGHT_ROUNDS)
