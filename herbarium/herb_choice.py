"""The fields that say which herb is meant, shared by searching and by adding a dose."""

from django import forms

from campaign.forms.fields import LongSelect, Name, Pick, flag
from campaign.play.action import Action
from campaign.refusal import Refusal
from campaign.words import fold
from herbarium.models import Herb, Kind
from herbarium.topics import true_name


def require_free_name(action: Action, name: str) -> None:
    """A name is unique only among what its writer can see, or the refusal would betray a secret."""
    for herb in action.party.all(Herb):
        if fold(herb.name) == fold(name) and (action.member.is_gm or not herb.hidden):
            raise Refusal(f"The Herbarium already has {herb}. Choose another name.", "name")


class HerbChoice(Action):
    herb = Pick(label="A herb from the Herbarium", required=False, blank="Any of a kind", widget=LongSelect)
    kind = forms.ChoiceField(label="Or a kind", required=False)
    poison = forms.ChoiceField(label="For an antitoxin, the poison", required=False)
    conserved = flag("One that can be conserved")

    def offer_herbs(self, with_special: bool, with_hidden: bool = False) -> None:
        ruleset = self.party.campaign.ruleset
        kinds = [kind for kind in ruleset.herb_kinds if with_special or kind != Kind.SPECIAL]
        herbs = [
            herb for herb in self.party.all(Herb) if herb.kind in kinds and (with_hidden or not herb.hidden)
        ]
        herbs.sort(key=lambda herb: herb.folded)
        self.offer("herb", herbs, lambda herb: f"{herb} ({herb.kind}{', hidden' * herb.hidden})")
        self.options("kind", {kind: Kind(kind).label for kind in kinds})
        self.poisons = ruleset.poisons(self.party, self.member)
        if self.poisons:
            self.options("poison", {"": "—", **self.poisons})
        else:
            self.fields["poison"] = Name(label=self.fields["poison"].label, required=False)
        self.fields["kind"].widget.attrs["data-when"] = "herb="
        self.fields["poison"].widget.attrs["data-when"] = "herb= kind=antitoxin"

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
