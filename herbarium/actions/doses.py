from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Span
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import capital, fold
from characters.actions import pack
from characters.forms import AboutCharacter
from characters.models import Item
from characters.models.pack import stem
from herbarium.herb_choice import NO_HERB, HerbChoice, MayNameHerb
from herbarium.models import Dose, Herb, Kind
from herbarium.models.dose import MOST_DOSES
from herbarium.topics import true_name

PACKS_DOSES = LineKind("packs_doses", "{who} packs {count} × {dose}{age:?, picked {age:span} ago}.")
IS_REALLY = LineKind("dose_is_really", "{who}’s {seemed} is really {real}.", secret=True)
THROWS_AWAY = LineKind("throws_away", "{who} throws away {count} × {dose}.")


def herb_called(action: MayNameHerb, name: str) -> Herb | None:
    """Among those that the players know, since a pack is there for all to read."""
    alike = [one for one in action.herbs_like(name) if not one.hidden] if stem(name) else []
    herb = min(alike, key=lambda one: fold(one.name) != fold(name), default=None)
    if herb and herb.kind == Kind.SPECIAL and not action.member.is_gm:
        raise Refusal(f"{herb} is a special herb: the GM gives it.", "name")
    return herb


def typed_as_herb(action: MayNameHerb) -> dict[str, object] | None:
    """A herb of the Herbarium that is typed as an item goes in as doses, which the rules can spend."""
    data, ruleset = action.cleaned_data, action.party.campaign.ruleset
    is_supply = data.get("supply") or Item.supply_called(ruleset, data["name"])[0]
    herb = None if is_supply else herb_called(action, data["name"])
    if not (herb and herb.kind):
        return None
    if data["note"]:
        raise Refusal(f"{herb} is a herb, and a dose takes no note. Leave this empty.", "note")
    cures = herb.poison and true_name(herb.poison, action.party)
    return {"herb": herb, "name": herb.name, "kind": herb.kind, "poison": herb.poison, "poison_name": cures}


@register
class AddItem(pack.AddItem, MayNameHerb):
    def perform(self, dice: Dice) -> None:
        if not (herb := typed_as_herb(self)):
            super().perform(dice)
            return
        doses = [Dose.pick(self.who, **herb) for _ in range(self.cleaned_data["count"])]
        self.who.tell(PACKS_DOSES, count=len(doses), dose=doses[0])


@register
class AddDose(AboutCharacter, HerbChoice, MayNameHerb):
    slug = "add_dose"
    intro = "For herbs that were bought, given or picked earlier."
    button = "Add"
    rule = "D26"
    gm_fields = ("effect", "look")

    name = Name(label="Its name, if it is not in the Herbarium", required=False)
    effect = Name.of(Dose, "effect", label="What a special herb does")
    count = Number(1, MOST_DOSES, label="Doses", initial=1)
    look = Name.of(
        Dose,
        "look",
        label="Unidentified: how it looks",
        help_text="Such as “grey, felted leaves”. Players then see only this, until it is examined or tried.",
    )
    age = Span(label="Picked how long ago", required=False, help_text="Such as 2 days. Empty means just now.")

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Herbs for {self.who}"
        self.offer_herbs(with_special=self.member.is_gm, with_hidden=self.member.is_gm)
        self.fields["conserved"].label = "Conserved"
        self.fields["name"].widget.attrs["data-when"] = NO_HERB

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        herb, kind, (poison, cures) = self.sought(herb_called(self, "" if data["herb"] else data["name"]))
        if data.get("effect") and kind != Kind.SPECIAL:
            raise Refusal("Only a special herb has an effect of its own.", "effect")
        if herb and herb.hidden and not data.get("look"):
            raise Refusal(f"{herb} is hidden. Say how it looks, or reveal it first.", "look")
        for _ in range(data["count"]):
            dose = Dose.pick(self.who, kind=kind, poison=poison, poison_name=cures, herb=herb)
            dose.name, dose.effect = herb.name if herb else data["name"], data.get("effect", "")
            dose.conserved = data["conserved"]
            dose.picked_at -= data["age"] or 0
            if data.get("look"):
                dose.disguise(data["look"])
        self.who.tell(PACKS_DOSES, count=data["count"], dose=dose, age=data["age"])
        if dose.look:
            self.who.tell(IS_REALLY, seemed=dose, real=dose.really)


class AboutDose(AboutCharacter):
    def prepare(self) -> None:
        super().prepare()
        self.dose: Dose = self.fixed("dose", self.who.doses)
        self.title = capital(str(self.dose))


@register
class GiveDose(pack.Giving, AboutDose):
    slug = "give_dose"
    gives = "dose"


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
        self.who.tell(THROWS_AWAY, count=self.cleaned_data["count"], dose=dose)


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
