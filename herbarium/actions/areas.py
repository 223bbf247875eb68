from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Name, Pick, Suggesting, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import OUTSIDE_A_FIGHT
from campaign.words import fold
from herbarium.models import Area, Environment, Vegetation
from herbarium.models.area import Terrain

USUAL_ENVIRONMENTS = "Forest Marsh Grassland Farmland Hills Mountains Steppe Shore Jungle Desert Glacier"

AREA_SET = LineKind("area_set", "{area} is {environment}, with {vegetation} vegetation.")
PLACE_SET = LineKind("place_set", "{area}: {terrain} terrain{safety:?, {safety:scene}}.")
DISEASE_SET = LineKind("disease_set", "{area} carries {disease:?{disease}|no disease}.", secret=True)
AREA_RENEWED = LineKind("area_renewed", "{area:cap} no longer counts as searched.", rule="D29")
AREA_PUT_AWAY = LineKind("area_put_away", "{area} is put away.")
AREA_BACK = LineKind("area_back", "{area} is back on the map.")


class AreaFields(Action):
    gm_only = True
    rule = "D31"
    more_fields = ("within", "terrain", "disease")

    name = Name.of(Area, "name", help_text="Such as the Old Weald.")
    environment = Name.of(
        Environment, "name", required=False, widget=Suggesting, help_text="With none, nobody can forage here."
    )
    vegetation = forms.ChoiceField(choices=Vegetation.choices, initial=Vegetation.ABUNDANT)
    safety = forms.ChoiceField(
        label="Arriving sets the scene to", choices=[("", "No change"), *OUTSIDE_A_FIGHT], required=False
    )
    within = Pick(label="Inside", required=False, blank="No other place")
    terrain = forms.ChoiceField(choices=Terrain.choices, initial="normal", required=False, widget=Chips)
    disease = Name(
        required=False, help_text="GM only. You are reminded on arriving, and after each day here."
    )

    def prepare(self) -> None:
        known = [one.name for one in self.party.all(Environment)]
        self.fields["environment"].widget.suggestions = sorted({*known, *USUAL_ENVIRONMENTS.split()})
        self.places = Area.known(self.party, self.member, self.replaying)
        self.offer("within", sorted(self.places, key=lambda one: fold(one.name)))
        self.diseases = self.party.campaign.ruleset.diseases(self.party)
        if self.diseases:
            self.fields["disease"] = forms.ChoiceField(
                choices={"": "None", **self.diseases},
                required=False,
                help_text="GM only. Everyone saves in secret on arriving, and after each day here.",
            )

    def describe(self, area: Area, changes: dict[str, Any]) -> None:
        """Each line tells only of what changed, so that none hints at the disease."""
        others = [] if self.replaying else [one for one in self.places if one is not area]
        if "name" in changes and any(fold(one.name) == fold(changes["name"]) for one in others):
            raise Refusal("There is already a place of that name.", "name")
        if (outer := changes.get("within")) and area.pk and (outer is area or outer.is_inside(area)):
            raise Refusal("A place cannot be inside itself.", "within")
        for name in changes.keys() & {"name", "vegetation", "safety", "terrain", "disease"}:
            setattr(area, name, changes[name] or Area._meta.get_field(name).get_default())  # type: ignore[union-attr]
        if "within" in changes:
            area.within_id = outer and outer.pk
        if "environment" in changes:
            area.environment = self._environment(changes["environment"], area)
        tell = self.party.log.tell
        if area.environment and changes.keys() & {"name", "environment", "vegetation"}:
            environment = area.environment.name.lower()
            tell(AREA_SET, area=area, environment=environment, vegetation=area.vegetation, secret=area.hidden)
        elif changes.keys() - {"disease"}:
            tell(PLACE_SET, area=area, terrain=area.terrain, safety=area.safety, secret=area.hidden)
        if "disease" in changes and (area.disease or self.is_edit):
            tell(DISEASE_SET, area=area, disease=self.diseases.get(area.disease, area.disease))

    def _environment(self, name: str, area: Area) -> Environment | None:
        found = Environment.named(self.party, name) if name else None
        if found and not found.pk:
            found.listed = not area.hidden
        return found


@register
class AddArea(AreaFields):
    slug = "add_area"
    title = "New place"
    button = "Add"

    here = flag("The party is here now", initial=True)
    hidden = flag("GM only", "Share its page when the players learn of it.")

    def prepare(self) -> None:
        super().prepare()
        if self.replaying:
            # By now its page says who reads it, so a correction must not seem to.
            self.fields["hidden"].widget = forms.HiddenInput()
        elif any(one.here for one in self.places):
            # A further place is mostly preparation, and arriving there might infect the party.
            self.initial.setdefault("here", False)

    def perform(self, dice: Dice) -> None:
        area = self.party.add(Area(hidden=self.cleaned_data["hidden"]))
        self.describe(area, self.cleaned_data)
        if self.cleaned_data["here"]:
            area.arrive(dice)


class AboutArea(Action):
    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        self.area: Area = self.fixed("area", Area.known(self.party, self.member, self.replaying))
        self.title = self.area.name


@register
class EditArea(AboutArea, AreaFields):
    slug = "edit_area"
    is_edit = True

    def prepare(self) -> None:
        super().prepare()
        area = self.area
        self.initial.update(
            {name: getattr(area, name) for name in ("name", "vegetation", "safety", "terrain", "disease")},
            environment=str(area.environment or ""),
            within=area.within_id,
        )

    def perform(self, dice: Dice) -> None:
        area, edits = self.cleaned_data["area"], self.edits if self.replaying else self.require_edits()
        self.describe(area, edits)
        if area.here and "disease" in edits:
            area.infect(dice)


@register
class Arrive(AboutArea):
    slug = "arrive"
    button = "The party is here"
    rule = "D31"
    rolls = True

    def perform(self, dice: Dice) -> None:
        self.cleaned_data["area"].arrive(dice)


@register
class ClearMarks(AboutArea):
    slug = "clear_marks"
    button = "Clear the searched marks"

    def obstacle(self) -> str:
        return "" if self.area.searched else f"{self.area} has no searched marks."

    def perform(self, dice: Dice) -> None:
        area = self.cleaned_data["area"]
        area.marks.clear()
        self.party.log.tell(AREA_RENEWED, area=area, secret=area.hidden)


@register
class BinArea(AboutArea):
    slug = "bin_area"
    button = "Move to the bin"

    def perform(self, dice: Dice) -> None:
        area = self.cleaned_data["area"]
        if area.here:
            Area.leave(self.party)
        area.binned = True
        self.party.log.tell(AREA_PUT_AWAY, area=area, secret=area.hidden)


@register
class UnbinArea(AboutArea):
    slug = "unbin_area"
    button = "Bring back"
    with_bin = True

    def obstacle(self) -> str:
        return "" if self.area.binned else f"{self.area} is not in the bin."

    def perform(self, dice: Dice) -> None:
        area = self.cleaned_data["area"]
        area.binned = area.here = False
        self.party.log.tell(AREA_BACK, area=area, secret=area.hidden)
