"""The GM's own poisons and diseases."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.dice import Dice
from campaign.forms.fields import Chips, DiceFormula, Name, Number, RolledSpan, flag
from campaign.lines import LineKind
from campaign.models import Event
from campaign.play.action import Action, register
from campaign.play.party import Party
from campaign.play.saving import Change
from campaign.refusal import Refusal
from campaign.words import fold
from health.darkmaster.afflictions.models.affliction import HOLDS, KINDS, Affliction

MOST_AFFLICTIONS = 200
SECTIONS = {
    "What it is": "name kind level transmission onset known",
    "When it takes hold": "wearies dying_time condition time next_condition next_time",
    "While it lasts": "penalty holds_weary holds_exhaustion bars_hp stops_injuries lingers daily_damage",
    "A save each midnight": (
        "first_save pass_cures fail_exhaustion fail_damage fail_condition fail_dying_time fail_ends_saves"
    ),
    "A second dose": "again_condition again_time",
}
# A part, the part that it makes no sense without, and what to say.
NEEDS = [
    ("next_time", "time", "The second stage follows the first. Say how long the first lasts."),
    ("next_condition", "next_time", "Say how long the second stage lasts."),
    ("again_condition", "again_time", "Say how long a second dose lasts."),
    *(
        (part, "first_save", "Say at which midnight the saves begin.")
        for part in SECTIONS["A save each midnight"].split()[1:]
    ),
]

AFFLICTION_BINNED = LineKind(
    "darkmaster.affliction_shelved", "{name} is {binned:?put away|back}.", secret=True
)


def _described(**course: Any) -> str:
    return " ".join([f"{course['name']}.", *Affliction(**course).in_words()])


AFFLICTION_SET = LineKind("darkmaster.affliction_set", _described, rule="D22", secret=True)


def condition_field(label: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices={"": "—", **HOLDS}, required=False)


class AfflictionFields(Action):
    template = "darkmaster/affliction_fields.html"
    gm_only = full_page = True
    rule = "D22"
    original: Affliction | None = None

    name = Name()
    kind = forms.ChoiceField(choices=KINDS, widget=Chips, initial="poison")
    level = Number.of(
        Affliction,
        "level",
        label="Attack Level",
        required=False,
        help_text="Leave it empty for a venom, which tends to match its beast, and give it at each bite. "
        "The more catching a thing is, the lower this should be.",
    )
    transmission = Name.of(Affliction, "transmission", label="How it is caught")
    onset = RolledSpan(
        required=False,
        help_text="Such as 1d3 days. Until then players see nothing, not even the save. Empty: at once.",
    )
    known = flag(
        "Known to the players", "Until then they read “an unknown poison” or disease, and what it does now."
    )
    wearies = flag("The victim becomes Weary")
    dying_time = RolledSpan(label="Dying in", required=False, help_text="Such as 1d10 minutes.")
    condition = condition_field("Condition")
    time = RolledSpan(label="It runs for", required=False, help_text="Empty means until cured.")
    next_condition = condition_field("Then a second condition")
    next_time = RolledSpan(label="The second runs for", required=False)
    penalty = Number.of(Affliction, "penalty", either_sign=True, label="Penalty to rolls", required=False)
    holds_weary = flag("Weary cannot be lifted")
    holds_exhaustion = flag("Exhaustion cannot be rested off")
    bars_hp = flag("No HP come back")
    stops_injuries = flag("Injuries do not heal")
    lingers = flag("All Injuries count as Lingering")
    daily_damage = DiceFormula(label="Damage each midnight", required=False, help_text="Such as 1d10 + 2.")
    first_save = Number.of(
        Affliction,
        "first_save",
        label="From midnight number",
        required=False,
        help_text="Empty means no saves.",
    )
    pass_cures = flag("Success cures it")
    fail_exhaustion = Number.of(
        Affliction, "fail_exhaustion", either_sign=True, label="Failure adds Exhaustion", required=False
    )
    fail_damage = DiceFormula(label="Failure does damage", required=False)
    fail_condition = condition_field("Failure brings, until cured")
    fail_dying_time = RolledSpan(label="Failure starts Dying in", required=False)
    fail_ends_saves = flag("The first failure ends these saves")
    again_condition = condition_field("It brings instead")
    again_time = RolledSpan(
        label="For", required=False, help_text="Empty means that a second dose does nothing."
    )

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names.split()]) for title, names in SECTIONS.items()]

    def start_from(self, affliction: Affliction) -> None:
        self.original = affliction
        self.initial.update(affliction.course, known=affliction.known)

    def clean(self) -> None:
        for part, needed, message in NEEDS:
            if self.cleaned_data.get(part) and self.cleaned_data.get(needed, True) is None:
                self.add_error(needed, message)

    def parts(self) -> dict[str, Any]:
        data = {name: self.cleaned_data[name] for names in SECTIONS.values() for name in names.split()}
        field = Affliction._meta.get_field
        return {name: field(name).get_default() if value is None else value for name, value in data.items()}  # type: ignore[union-attr]

    def reading(self) -> list[str]:
        """The form read back in plain words, once it makes sense."""
        if self.is_bound:
            return Affliction(**self.parts()).in_words() if self.is_valid() else []
        return self.original.in_words() if self.original else []

    def write(self, affliction: Affliction) -> None:
        parts = self.parts()
        if any(
            one is not affliction and not one.binned and fold(one.name) == fold(parts["name"])
            for one in self.party.all(Affliction)
        ):
            raise Refusal("There is already a poison or disease of that name.", "name")
        for name, value in parts.items():
            if not self.is_edit or name in self.edits:
                setattr(affliction, name, value)
        self.party.log.tell(AFFLICTION_SET, **affliction.course)

    def next_page(self) -> str:
        return self.party.campaign.url("afflictions")


@register
class AddAffliction(AfflictionFields):
    slug = "add_affliction"
    title = "New poison or disease"
    # So that a new one never takes the key of one in the bin.
    with_bin = True

    @classmethod
    def refill(cls, data: QueryDict, event: Event, party: Party) -> None:
        """It keeps its key, by which later antitoxins and bouts name it."""
        made = [one.after for one in map(Change._make, event.changes) if one.created and one.after]
        data.setlist("first_key", [row["key"] for row in made if "key" in row])

    def prepare(self) -> None:
        for original in self.party.all(Affliction):
            if original.ref == self.asked.get("copy"):
                self.start_from(original)
                self.initial.update(name=f"Copy of {original}"[:80], known=False)

    def perform(self, dice: Dice) -> None:
        others = self.party.all(Affliction)
        if len(others) >= MOST_AFFLICTIONS:
            raise Refusal(f"A campaign holds at most {MOST_AFFLICTIONS} poisons and diseases.")
        # A campaign imported from a player's export lacks some, so their count may be a key in use.
        keys = (f"own_{number}" for number in range(len(others) + 1, 2 * len(others) + 2))
        key = next(key for key in keys if all(one.key != key for one in others))
        first_key = self.asked.get("first_key") if self.replaying else None
        self.write(self.party.add(Affliction(key=first_key or key)))


@register
class EditAffliction(AfflictionFields):
    slug = "edit_affliction"
    is_edit = True
    intro = "Cases that are already running stay as they are."

    def prepare(self) -> None:
        affliction = self.fixed("affliction", self.party.all(Affliction))
        self.title = affliction.name
        self.start_from(affliction)

    def perform(self, dice: Dice) -> None:
        self.write(self.cleaned_data["affliction"])


@register
class BinAffliction(Action):
    slug = "shelve_affliction"
    title = "Poisons and diseases"
    gm_only = with_bin = True

    binned = flag("In the bin")

    def prepare(self) -> None:
        self.fixed("affliction", self.party.all(Affliction))

    def perform(self, dice: Dice) -> None:
        affliction = self.cleaned_data["affliction"]
        affliction.binned = self.cleaned_data["binned"]
        self.party.log.tell(AFFLICTION_BINNED, name=affliction.name, binned=affliction.binned)
