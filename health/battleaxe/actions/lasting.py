"""Scars, missing parts and training."""

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, flag
from campaign.play.action import register
from campaign.refusal import Refusal
from health.battleaxe.forms import AboutPatient
from health.battleaxe.models import BodyMark, Patient
from health.battleaxe.models.sheet import MOST_WOUNDS
from health.forms import Harm, part_field


@register
class Scar(AboutPatient):
    """A player answers the offer of a scar. After that, only the GM can change it."""

    slug = "scar"
    intro = "A mark never heals, and changes no figure."
    rule = "B20"

    words = Name.of(BodyMark, "words", label="What it looks like")
    drop = flag("No mark after all")

    def prepare(self) -> None:
        super().prepare()
        self.mark = self.fixed("mark", self.patient.marks)
        self.title = f"{self.who}’s {self.mark.part}"
        self.initial["words"] = self.mark.words

    def obstacle(self) -> str:
        may = self.mark.is_offered or self.member.is_gm
        return "" if may else "This mark is there for good. Only the GM can change it."

    def perform(self, dice: Dice) -> None:
        mark, words = self.cleaned_data["mark"], self.cleaned_data["words"]
        if self.cleaned_data["drop"]:
            self.patient.drop_mark(mark)
        elif words:
            self.patient.word_mark(mark, words)
        else:
            raise Refusal("Give it a few words, or tick No mark after all.", "words")


@register
class MissingPart(AboutPatient):
    slug = "missing_part"
    title = "Missing part"
    intro = "It is out of action for good, and changes no figure."
    rule = "B20"
    gm_only = True

    part = part_field(required=True)
    words = Name.of(BodyMark, "words", label="How it was lost")

    def perform(self, dice: Dice) -> None:
        self.patient.lose_part(self.cleaned_data["part"], self.cleaned_data["words"])


@register
class Train(Harm):
    slug = "train"
    title = "Training"
    intro = "The points arrive unspent, unless lost wounds lock them."
    button = "Award"
    rule = "B21"
    gm_only = True

    points = Number(1, MOST_WOUNDS, label="Stamina points", initial=1)
    reason = Name(help_text="Such as a winter at the oars.")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.train(self.cleaned_data["points"], self.cleaned_data["reason"])
