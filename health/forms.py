"""Bases for the health actions of any ruleset."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import ManyChips, Name, Pick, PickMany, Suggesting
from campaign.lines import LineKind
from campaign.play.action import Action
from campaign.refusal import Refusal
from campaign.time.clock import Scene
from characters.forms import AboutCharacter
from characters.models import Character
from health.body.anatomy import SUGGESTED
from herbarium.actions.identifying import SpendsHerbs
from herbarium.models import Kind

PINNED = LineKind("health.pinned", "{who}’s favourite skills: {skills:?{skills:and}|none}.")


def part_field(help_text: str = "", required: bool = False) -> Name:
    widget = Suggesting()
    widget.suggestions = SUGGESTED
    return Name(label="Body part", required=required, widget=widget, help_text=help_text)


class Harm(Action):
    """Something that happens to one or more characters. A player records it for their own."""

    asks_first = True
    button = "Apply"
    template = "health/harm_fields.html"

    who = PickMany(label="Who")

    def prepare(self) -> None:
        asked = self.asked.getlist("who")
        self.offer("who", [one for one in self.mine if one.ref in asked or not (one.dead or one.waits)])
        self.order_fields([name for name in self.fields if name != "who"])
        named = [one for one in self.mine if one.ref in asked]
        self.names_one = len(named) == 1
        if self.names_one:
            self.title = f"{self.title}: {named[0]}"

    def apply_to(self, patient: Any, dice: Dice) -> None:
        raise NotImplementedError

    def perform(self, dice: Dice) -> None:
        for character in self.cleaned_data["who"]:
            character.require_alive()
            self.apply_to(character.patient, dice)


class GmChange(Action):
    """A change by the GM's own hand (T12), which may spend the special herb that is its cause."""

    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        doses = [d for one in self.visible for d in one.doses if d.kind == Kind.SPECIAL and not d.wilted]
        if doses:
            self.fields["herb"] = Pick(label="By a special herb", required=False)
            self.offer("herb", doses, lambda dose: f"{dose.character}’s {dose.name or dose}")

    def run(self, dice: Dice) -> None:
        if dose := self.cleaned_data.get("herb"):
            dose.use_special()
        super().run(dice)


class HealerAction(AboutCharacter, SpendsHerbs):
    """Something that one character, `by`, does for anyone in sight, `who`."""

    is_routine = True
    # Whether a roll that succeeds in part does the patient good.
    partial_works = True

    by = Pick(label="Done by")

    def candidates(self) -> list[Character]:
        # The form would show a foe's wounds.
        return self.readable

    def skill(self, healer: Any) -> int:
        """What the healer adds to the roll, so that the best is offered first."""
        return 0

    def healer_label(self, healer: Character) -> str:
        state = healer.patient.helpless or ("hidden" if healer.hidden else "offstage" if healer.waits else "")
        return f"{healer} ({state})" if state else healer.name

    def unfit(self, healer: Character) -> bool:
        """Whether this healer would be refused."""
        return bool(healer.patient.helpless)

    def prepare(self) -> None:
        super().prepare()
        near = [one for one in self.actors() if self.is_bound or one.apart == self.who.apart]
        self.healers = [one for one in near if self.is_bound or not one.foe or one is self.who]

    def offer_healers(self) -> None:
        """Call last in `prepare`, once `unfit` and `skill` can be asked."""

        def rank(one: Character) -> tuple[bool, bool, int]:
            elsewhere = one.waits or one.hidden or one.foe
            return self.unfit(one), elsewhere, -self.skill(one.patient)

        self.healers.sort(key=rank)
        self.offer("by", self.healers, self.healer_label)

    def obstacle(self) -> str:
        if self.who.dead:
            return f"{self.who} is dead."
        if self.healers:
            return ""
        return f"You have no character {f'with {self.who} ' * bool(self.actors())}who could do this."

    def way_out(self) -> tuple[str, str] | None:
        in_fight = self.who.scene == Scene.FIGHT and not self.who.apart
        return ("scene", "Change the scene") if in_fight and self.member.is_gm else None

    def treat(self, patient: Any, healer: Any, dice: Dice) -> None:
        raise NotImplementedError

    def perform(self, dice: Dice) -> None:
        healer = self.cleaned_data["by"]
        healer.require_able()
        if healer.apart != self.who.apart:
            away, other = (healer, self.who) if healer.apart else (self.who, healer)
            raise Refusal(f"{away} is apart from {other}. The GM can bring them together.", "by")
        self.treat(self.who.patient, healer.patient, dice)


class Pinning(AboutCharacter):
    """Chooses the skills that a sheet opens on. The ruleset's patient keeps their keys in `favourites`."""

    slug = "pin_skills"
    title = "Favourite skills"
    intro = "These stand at the top of the sheet."
    is_slight = is_routine = True

    favourites = forms.MultipleChoiceField(label="Skills", widget=ManyChips, required=False)

    def skills(self) -> dict[str, str]:
        """Their names, by key."""
        raise NotImplementedError

    def prepare(self) -> None:
        super().prepare()
        patient: Any = self.who.patient
        self.initial["favourites"] = patient.favourites
        self.options("favourites", self.skills())

    def perform(self, dice: Dice) -> None:
        patient: Any = self.who.patient
        chosen = {key: name for key, name in self.skills().items() if key in self.cleaned_data["favourites"]}
        patient.favourites = list(chosen)
        self.who.tell(PINNED, skills=list(chosen.values()))
