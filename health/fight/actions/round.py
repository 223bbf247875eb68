"""Keeping the table's place in a round (F10)."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, PickMany
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import Scene
from health.fight.rules import rules_of
from health.models import Fight, Mark

PHASE_SET = LineKind("phase_set", "Round {round}: {phase:lower}.", rule="F10")
MARKED = LineKind("marked", "{who} is {on:?|no longer }{mark:cap}.", rule="F10", plain=True)
ACTED = LineKind("acted", "{who} has {on:?acted|yet to act}.", rule="F10", plain=True)


@register
class SetPhase(Action):
    slug = "phase"
    title = "The round’s phase"
    rule = "F10"
    gm_only = is_slight = True

    phase = forms.TypedChoiceField(coerce=int, widget=Chips)

    def prepare(self) -> None:
        self.phases = rules_of(self.party).phases
        self.options("phase", {str(place): name for place, name in enumerate(self.phases)})

    def obstacle(self) -> str:
        if not self.phases:
            return "A round has no phases in this game."
        return "" if self.party.campaign.scene == Scene.FIGHT else "There is no fight."

    def perform(self, dice: Dice) -> None:
        fight = Fight.of(self.party)
        fight.phase = self.cleaned_data["phase"]
        self.party.log.tell(PHASE_SET, round=fight.round, phase=self.phases[fight.phase])


@register
class SetMark(Action):
    slug = "mark"
    title = "Marks"
    rule = "F10"
    is_slight = True

    mark = forms.ChoiceField(choices=Mark.Key.choices, initial="acted", widget=Chips)
    on = PickMany(label="Put it on", required=False)
    off = PickMany(label="Take it off", required=False)

    def prepare(self) -> None:
        for name in ("on", "off"):
            self.offer(name, self.mine)

    def perform(self, dice: Dice) -> None:
        data, key = self.cleaned_data, self.cleaned_data["mark"]
        if not (data["on"] or data["off"]):
            raise Refusal("Choose at least one.", "on")
        for name, change in (("on", Mark.put), ("off", Mark.remove)):
            for character in data[name]:
                change(character, key)
                character.tell(ACTED if key == Mark.Key.ACTED else MARKED, mark=key, on=name == "on")
