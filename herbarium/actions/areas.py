from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Suggesting, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.words import fold
from herbarium.models import Area, Environment, Vegetation

USUAL_ENVIRONMENTS = "Forest Marsh Grassland Farmland Hills Mountains Steppe Shore Jungle Desert Glacier"

AREA_SET = LineKind("area_set", "{area} is {environment}, with {vegetation} vegetation.")
ARRIVES = LineKind("arrives", "The party comes to {area}.")
AREA_RENEWED = LineKind("area_renewed", "{area} no longer counts as searched.", rule="D29")
AREA_PUT_AWAY = LineKind("area_put_away", "{area} is put away.")
AREA_BACK = LineKind("area_back", "{area} is back on the map.")


class AreaFields(Action):
    gm_only = True
    rule = "D29"

    name = Name(help_text="Such as the Old Weald.")
    environment = Name(max_length=60, widget=Suggesting, help_text="Known herbs grow best in their own.")
    vegetation = forms.ChoiceField(choices=Vegetation.choices, initial=Vegetation.ABUNDANT)

    def prepare(self) -> None:
        known = [one.name for one in self.party.all(Environment)]
        self.fields["environment"].widget.suggestions = sorted({*known, *USUAL_ENVIRONMENTS.split()})

    def describe(self, area: Area) -> None:
        data = {**self.initial, **self.edits} if self.is_edit else self.cleaned_data
        if any(
            other is not area and fold(other.name) == fold(data["name"]) for other in self.party.all(Area)
        ):
            raise Refusal("There is already an area of that name.", "name")
        area.name, area.vegetation = data["name"], data["vegetation"]
        area.environment = Environment.named(self.party, data["environment"])
        self.party.log.tell(
            AREA_SET, area=area, environment=area.environment.name.lower(), vegetation=area.vegetation
        )


@register
class AddArea(AreaFields):
    slug = "add_area"
    title = "New area"
    button = "Add"

    here = flag("The party is here now", initial=True)

    def perform(self, dice: Dice) -> None:
        area = self.party.add(Area())
        self.describe(area)
        if self.cleaned_data["here"]:
            area.arrive()


class AboutArea(Action):
    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        self.area: Area = self.fixed("area", self.party.all(Area))
        self.title = self.area.name


@register
class EditArea(AboutArea, AreaFields):
    slug = "edit_area"
    is_edit = True

    def prepare(self) -> None:
        super().prepare()
        area = self.area
        self.initial.update(name=area.name, environment=area.environment.name, vegetation=area.vegetation)

    def perform(self, dice: Dice) -> None:
        self.describe(self.cleaned_data["area"])


@register
class Arrive(AboutArea):
    slug = "arrive"
    button = "The party is here"

    def perform(self, dice: Dice) -> None:
        self.cleaned_data["area"].arrive()
        self.party.log.tell(ARRIVES, area=self.area)


@register
class ClearMarks(AboutArea):
    slug = "clear_marks"
    button = "Clear the searched marks"

    def perform(self, dice: Dice) -> None:
        area = self.cleaned_data["area"]
        if not area.searched:
            raise Refusal(f"{area} has no searched marks.")
        area.marks.clear()
        self.party.log.tell(AREA_RENEWED, area=area)


@register
class BinArea(AboutArea):
    slug = "bin_area"
    button = "Move to the bin"

    def perform(self, dice: Dice) -> None:
        area = self.cleaned_data["area"]
        area.binned, area.here = True, False
        self.party.log.tell(AREA_PUT_AWAY, area=area)


@register
class UnbinArea(AboutArea):
    slug = "unbin_area"
    button = "Bring back"
    with_bin = True

    def perform(self, dice: Dice) -> None:
        area = self.cleaned_data["area"]
        if not area.binned:
            raise Refusal(f"{area} is not in the bin.")
        area.binned = area.here = False
        self.party.log.tell(AREA_BACK, area=area)
