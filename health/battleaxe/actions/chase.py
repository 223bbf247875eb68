"""Setting up a chase and playing it."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Name, Pick, flag
from campaign.play.action import Action, register
from campaign.refusal import Refusal, objection
from characters.models import Character
from health.battleaxe.fields import Feet, Height
from health.battleaxe.forms import Heroic, patient_in, skill_field
from health.battleaxe.house_rules import PACES
from health.battleaxe.models import Chase, Runner
from health.battleaxe.models.sheet import running_speed

SIDES = ("quarry", "chaser")
GROUNDS = {"obstacles": "Obstacles", "open": "Open ground"}
MOUNTED, SET_SPEED = "mounted", "set"
GAITS = {
    "1": "Walking",
    **{str(pace): f"Running × {pace}" for pace in PACES},
    SET_SPEED: "On foot, tireless",
    MOUNTED: "Mounted or driving",
}
FASTEST = 10_000
WIDEST_GAP = 100_000


def side_fields() -> dict[str, forms.Field]:
    return {
        "who": Pick(label="Who", required=False, blank="An extra"),
        "name": Name(label="Name", required=False),
        "gait": forms.ChoiceField(label="How", choices=GAITS, initial="3"),
        "height": Height(label="Height", required=False),
        "speed": Feet(
            0,
            FASTEST,
            label="Feet a round",
            required=False,
            help_text="On foot, empty: from height and pace. A mount needs it.",
        ),
        "skill": skill_field("Skill", help_text="Empty: from the sheet."),
    }


@register
class StartChase(Action):
    slug = "chase"
    title = "Set up a chase"
    button = "Start the chase"
    rule = "B17"
    template = "battleaxe/chase_fields.html"
    gm_only = True

    gap = Feet(1, WIDEST_GAP, label="Gap in feet", initial=30)
    ground = forms.ChoiceField(choices=GROUNDS, initial="obstacles", widget=Chips)

    def prepare(self) -> None:
        able = [one for one in self.mine if self.is_bound or not (one.waits or one.patient.helpless)]
        for side in SIDES:
            self.fields.update({f"{side}_{name}": field for name, field in side_fields().items()})
            self.offer(f"{side}_who", able)
            for name in ("name", "height"):
                self.fields[f"{side}_{name}"].widget.attrs["data-when"] = f"{side}_who="
        if (chase := Chase.latest(self.party)) and chase.is_on:
            self.intro = "This replaces the chase that is under way."

    def sides(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(side.title(), [field for field in self if field.name.startswith(side)]) for side in SIDES]

    def _runner(self, side: str) -> Runner:
        data: dict[str, Any] = {name: self.cleaned_data[f"{side}_{name}"] for name in side_fields()}
        sheet = patient_in(data["who"]) if data["who"] else None
        pace = int(data["gait"]) if data["gait"].isdecimal() else 0
        height = sheet.height if sheet else data["height"]
        if data["speed"] is None and not (pace and height):
            raise Refusal(
                "Give a speed, or a height to work it out from." if pace else "Give a speed.", f"{side}_speed"
            )
        skill, mounted = data["skill"], data["gait"] == MOUNTED
        if sheet and mounted and skill is None:
            if not (riding := sheet.skill("Riding")):
                raise Refusal(f"{sheet} has no Riding on the sheet. Give the skill here.", f"{side}_skill")
            skill = riding[1]
        return Runner(
            character=data["who"],
            name="" if sheet else data["name"] or f"The {side}",
            mounted=mounted,
            speed=running_speed(height, pace) if data["speed"] is None else data["speed"],
            pace=pace,
            skill=skill,
        )

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        if data["quarry_who"] and data["quarry_who"] is data["chaser_who"]:
            raise Refusal("Nobody can chase themselves.", "chaser_who")
        quarry, chaser = map(self._runner, SIDES)
        Chase.begin(self.party, quarry, chaser, data["gap"], data["ground"] == "obstacles")

    def next_page(self) -> str:
        return self.party.campaign.url("chase")


class InChase(Action):
    rule = "B17"

    def prepare(self) -> None:
        # Loaded now, so that a fork has it too.
        self.party.all(Chase)

    @property
    def chase(self) -> Chase:
        chase = Chase.latest(self.party)
        if not (chase and chase.is_on):
            raise Refusal("No chase is under way.")
        return chase

    def obstacle(self) -> str:
        return objection(lambda: self.chase)


@register
class ChaseRound(Heroic, InChase):
    slug = "chase_round"
    title = "A round of the chase"
    button = "Play the round"
    moves_time = True

    escape = flag("The quarry tries to slip away", "Two checks at −3 must both beat the chaser’s.")

    def prepare(self) -> None:
        super().prepare()
        self.fields["hero"].label = "The quarry spends a hero point now"
        self.fields["modifier"].label = "Modifier to the quarry’s check"

    def doers(self) -> list[Character]:
        runners = [runner for chase in self.party.all(Chase) for runner in chase.runners]
        return [runner.character for runner in runners if runner.character and not runner.character.hidden]

    def perform(self, dice: Dice) -> None:
        chase, data = self.chase, self.cleaned_data
        self.require_a_check(chase.obstacles)
        quarry = chase.quarry.character
        steers = self.member.is_gm or (quarry and any(quarry is one for one in self.mine))
        if (data["hero"] or data["escape"] or self.bonus) and not steers:
            raise Refusal("That is for whoever plays the quarry to choose.")
        chase.play_round(dice, self.hero_checks, escape=data["escape"], modifier=self.bonus)


@register
class ChangeGround(InChase):
    slug = "chase_ground"
    title = "The ground"
    gm_only = True

    ground = forms.ChoiceField(choices=GROUNDS, widget=Chips)

    def perform(self, dice: Dice) -> None:
        self.chase.change_ground(self.cleaned_data["ground"] == "obstacles")


@register
class CallOff(InChase):
    slug = "end_chase"
    title = button = "Call off the chase"
    gm_only = True

    def perform(self, dice: Dice) -> None:
        self.chase.call_off()
