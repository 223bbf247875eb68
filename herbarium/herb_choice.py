"""The fields that say which herb is meant, shared by searching and by adding a dose."""

from typing import Any, cast

from django import forms
from django.db.models import Q

from campaign.forms.fields import Name, Pick, flag
from campaign.play.action import Action
from campaign.refusal import Refusal
from campaign.words import fold
from characters.models.pack import stem
from herbarium.herb_picker import HerbFinder, HerbPicker
from herbarium.models import Area, Herb, Kind
from herbarium.topics import true_name

# For `data-when`.
NO_HERB = "herb= herb_name="


class MayNameHerb(Action):
    """Loads the herbs that its field `name` could mean, so that `herbs_like` needs no query."""

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name:
            letters = Q(*(("folded__contains", letter) for letter in set(stem(name)[:20])))
            # With those in the bin, since a replay has a bin of its own.
            near = Herb.objects.filter(letters, campaign=self.party.campaign.pk).values_list("pk", "name")
            self.party.some(Herb, [pk for pk, its_name in near if stem(its_name) == stem(name)])
        return name

    def herbs_like(self, name: str) -> list[Herb]:
        return [herb for herb in self.party.some(Herb) if stem(herb.name) == stem(name)]


def require_free_name(action: MayNameHerb, name: str) -> None:
    """A name is unique only among what its writer can see, or the refusal would betray a secret."""
    for herb in action.herbs_like(name):
        if fold(herb.name) == fold(name) and (action.member.is_gm or not herb.hidden):
            raise Refusal(f"The Herbarium already has {herb}. Choose another name.", "name")


class HerbPick(Pick):
    def ask(self, action: Action, picker: HerbPicker) -> None:
        self.widget = picker
        chosen = picker.chosen and action.party.one(Herb, picker.chosen.pk)
        self.offer([chosen] if chosen else [])
        if picker.typed and chosen and action.is_bound:
            # The event keeps the herb's id, so that it still replays after a rename.
            action.data = action.asked = action.asked.copy()
            action.asked[picker.name] = chosen.ref

    def clean(self, value: Any) -> Any:
        if problem := self.widget.problem:
            raise forms.ValidationError(problem)
        return super().clean(value)


class HerbChoice(Action):
    herb = HerbPick(label="A herb from the Herbarium", required=False)
    kind = forms.ChoiceField(label="Or a kind", required=False)
    poison = forms.ChoiceField(label="For an antitoxin, the poison", required=False)
    conserved = flag("One that can be conserved")

    def offer_herbs(self, with_special: bool, with_hidden: bool = False, area: Area | None = None) -> None:
        ruleset = self.party.campaign.ruleset
        kinds = [kind for kind in ruleset.herb_kinds if with_special or kind != Kind.SPECIAL]
        finder = HerbFinder(self.member, kinds, with_hidden, area, replaying=self.replaying)
        cast(HerbPick, self.fields["herb"]).ask(
            self, HerbPicker(finder, "herb", self.asked, any_of_a_kind=True)
        )
        self.options("kind", {kind: Kind(kind).label for kind in kinds})
        self.poisons = ruleset.poisons(self.party, self.member)
        if self.poisons:
            self.options("poison", {"": "—", **self.poisons})
        else:
            self.fields["poison"] = Name(label=self.fields["poison"].label, required=False)
        self.fields["kind"].widget.attrs["data-when"] = NO_HERB
        self.fields["poison"].widget.attrs["data-when"] = f"{NO_HERB} kind=antitoxin"

    def sought(self, named: Herb | None = None) -> tuple[Herb | None, str, tuple[str, str]]:
        """The herb, its kind, and an antitoxin's poison as key and name."""
        data = self.cleaned_data
        herb = data["herb"] or named
        kind, poison = (herb.kind, herb.poison) if herb and herb.kind else (data["kind"], data["poison"])
        if not kind:
            raise Refusal("Choose a herb or a kind.", "kind")
        if kind != Kind.ANTITOXIN:
            return herb, kind, ("", "")
        if not poison:
            raise Refusal("An antitoxin works on one poison. Say which.", "poison")
        return herb, kind, (poison, true_name(poison, self.party))
