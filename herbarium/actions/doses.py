from campaign.clock import spell
from campaign.dice import Dice
from campaign.fields import Name, Number, Span
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import capital
from characters.actions.pack import Giving
from characters.forms import AboutCharacter
from characters.models import Character
from herbarium.models import Dose, Kind
from herbarium.models.dose import MOST_DOSES
from herbarium.seeking import Seeking


@register
class AddDose(AboutCharacter, Seeking):
    slug = "add_dose"
    intro = "For herbs that were bought, given or picked earlier."
    button = "Add"
    rule = "D26"
    gm_fields = ("effect",)

    name = Name(label="Its name, if it is not in the Herbarium", required=False)
    effect = Name(label="What a special herb does", max_length=500, required=False)
    count = Number(1, MOST_DOSES, label="Doses", initial=1)
    age = Span(label="Picked how long ago", required=False, help_text="Such as 2 days. Empty means just now.")

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Herbs for {self.who}"
        self.offer_herbs(with_special=self.member.is_gm)
        self.fields["conserved"].label = "Conserved"
        self.fields["name"].widget.attrs["data-when"] = "herb="

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        herb, kind, (poison, poison_name) = self.sought()
        if data.get("effect") and kind != Kind.SPECIAL:
            raise Refusal("Only a special herb has an effect of its own.", "effect")
        for _ in range(data["count"]):
            dose = Dose.pick(self.who, kind=kind, poison=poison, poison_name=poison_name, herb=herb)
            dose.name, dose.effect = herb.name if herb else data["name"], data.get("effect", "")
            dose.conserved = data["conserved"]
            dose.picked_at -= data["age"] or 0
        age = f", picked {spell(data['age'])} ago" if data["age"] else ""
        self.who.tell(f"{self.who} packs {data['count']} × {dose}{age}.")


class AboutDose(AboutCharacter):
    def prepare(self) -> None:
        super().prepare()
        self.dose: Dose = self.fixed("dose", self.who.doses)
        self.title = capital(str(self.dose))


@register
class GiveDose(Giving, AboutDose):
    slug = "give_dose"

    def hand(self, to: Character, count: int) -> str:
        for dose in self.cleaned_data["dose"].some(count):
            dose.hand(to)
        return str(dose)


@register
class DropDose(AboutDose):
    slug = "drop_dose"
    button = "Throw away"

    count = Number(1, MOST_DOSES, label="How many")

    def prepare(self) -> None:
        super().prepare()
        self.initial["count"] = len(self.dose.bundle) if self.dose.wilted else 1

    def perform(self, dice: Dice) -> None:
        if not self.member.is_gm:
            self.who.require_able()
        for dose in self.cleaned_data["dose"].some(self.cleaned_data["count"]):
            dose.spend()
        self.who.tell(f"{self.who} throws away {self.cleaned_data['count']} × {dose}.")


@register
class UseSpecial(AboutDose):
    slug = "use_special"
    button = "Use it"

    def prepare(self) -> None:
        super().prepare()
        self.intro = f"{self.dose.effect} The GM enters any change that follows.".strip()

    def perform(self, dice: Dice) -> None:
        self.who.require_able()
        self.cleaned_data["dose"].use_special()
