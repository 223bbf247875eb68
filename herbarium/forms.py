from typing import Any

from django import forms

from campaign.forms.fields import Chips, Name, Suggesting, flag
from campaign.journal.editing.editor import Editor, Prose
from campaign.journal.forms import offer
from campaign.journal.topic_types import NOTES, Values
from campaign.pictures.fields import PictureField
from campaign.time.calendar import Season
from campaign.words import fold
from herbarium.drawing.species import seed_of
from herbarium.environments import environments_for
from herbarium.models import Area, Environment, Herb, Kind
from herbarium.models.herb import LONGEST_PLACE, MOST_PLACES, place_names
from herbarium.topics import poison_name, poisons_for


class HerbForm(Editor):
    gm_fields = (NOTES, "hidden", "only_in")
    naming = ("name", "hidden")

    name = Name()
    kind = forms.ChoiceField(widget=Chips)
    poison = Name(label="The poison that it works on", required=False)
    environment = Name(
        max_length=MOST_PLACES * (LONGEST_PLACE + 2),
        required=False,
        widget=Suggesting,
        help_text="Choose one or type a new one. Put commas between several.",
    )
    season = forms.ChoiceField(choices=[("", "Not known"), *Season.choices], required=False)
    only_in = forms.TypedChoiceField(label="It grows only in", coerce=int, empty_value=None, required=False)
    description = Prose("Description", rows=8)
    picture = PictureField(required=False)
    no_picture = flag("Take its picture away")
    redraw = flag("Draw it another way")
    hidden = flag("Hidden from the players", "For a herb that you have prepared and not yet revealed.")

    def prepare(self) -> None:
        herb = self.row
        kinds = dict.fromkeys([*self.member.campaign.ruleset.herb_kinds, *filter(None, [herb.kind])])
        self.fields["kind"].required = needed = bool(herb.kind or not herb.pk)
        offer(self, "kind", [(kind, Kind(kind).label) for kind in kinds] + [("", "None yet")] * (not needed))
        self.poisons = poisons = poisons_for(self.member)
        if poisons:
            own = {self._shown(herb.poison): poison_name(herb.poison, poisons)} if herb.poison else {}
            label = self.fields["poison"].label
            self.fields["poison"] = forms.ChoiceField(
                label=label, required=False, choices={"": "—"} | poisons | own
            )
        self.fields["poison"].widget.attrs["data-when"] = "kind=antitoxin"
        self.environments = sorted(environments_for(self.member).values_list("name", flat=True))
        self.fields["environment"].widget.suggestions = self.environments
        if self.member.is_gm:
            places = Area.objects.visible_to(self.member) | Area.objects.filter(pk=herb.only_in_id or 0)
            offer(self, "only_in", [("", "No one place"), *places.order_by("name").values_list("pk", "name")])
            self.fields["only_in"].widget.attrs["data-when"] = "kind=special"
        if not herb.picture_id:
            del self.fields["no_picture"]
        if herb.picture_id or not herb.pk:
            del self.fields["redraw"]

    def _shown(self, poison: str) -> str:
        """The key of a poison that the players do not know could spell out its name."""
        return "unknown" if poison and self.poisons and poison not in self.poisons else poison

    def clean_environment(self) -> str:
        typed = self.cleaned_data["environment"]
        known = {fold(name): name for name in self.environments}
        names = [typed] if fold(typed) in known else place_names(typed)
        if len(names) > MOST_PLACES or any(len(name) > LONGEST_PLACE for name in names):
            raise forms.ValidationError(
                f"Give up to {MOST_PLACES}, each of at most {LONGEST_PLACE} characters."
            )
        return ", ".join(known.get(fold(name), name) for name in names)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("kind") != Kind.ANTITOXIN:
            self.errors.pop("poison", None)
            data["poison"] = ""
        elif data.get("poison") == "":
            self.add_error("poison", "An antitoxin works on one poison. Say which.")
        return data

    def current(self, row: Herb) -> Values:
        values = super().current(row) | {"poison": self._shown(row.poison)}
        return values | ({"hidden": row.hidden, "only_in": row.only_in_id} if self.member.is_gm else {})

    def typed(self) -> Values:
        data = self.cleaned_data
        return super().typed() | {name: data[name] for name in ("hidden", "only_in") if name in data}

    def to_write(self, changes: Values) -> Values:
        changes = {"only_in_id" if name == "only_in" else name: value for name, value in changes.items()}
        if changes.get("kind", Kind.SPECIAL) != Kind.SPECIAL:
            changes["only_in_id"] = None
        if self.cleaned_data.get("redraw"):
            changes["seed"] = seed_of(str(self.row.species.seed))
        if picture := self.cleaned_data["picture"]:
            return changes | {"picture": picture.keep(self.member)}
        return changes | ({"picture": None} if self.cleaned_data.get("no_picture") else {})


class EnvironmentForm(forms.Form):
    name = Name.of(Environment, "name")
