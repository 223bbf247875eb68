"""Naming one herb of many: a few likely ones are on show, and any other is found by its name."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Case, When

from campaign.forms.fields import Name
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.words import whole_number
from herbarium.models import Area, Herb
from herbarium.models.herb import HerbQuerySet

# More would push the rest of the form off a phone's screen.
MOST_SHOWN = 4


@dataclass
class HerbFinder:
    """The herbs that a form may name."""

    member: Member
    kinds: Collection[str]
    with_hidden: bool = False
    # What grows there now is the likeliest.
    area: Area | None = None
    # The id of one that is not on offer.
    but: int = 0
    # An event may name a herb that has since gone to the bin.
    replaying: bool = False

    def _among(self, herbs: HerbQuerySet) -> HerbQuerySet:
        herbs = (
            herbs.filter(kind__in=self.kinds).exclude(pk=self.but).only("name", "folded", "kind", "hidden")
        )
        return herbs if self.with_hidden and self.member.is_gm else herbs.filter(hidden=False)

    @cached_property
    def herbs(self) -> HerbQuerySet:
        return self._among(Herb.objects.visible_to(self.member))

    def numbered(self, pk: int) -> Herb | None:
        herbs = (
            self._among(Herb.objects.filter(campaign=self.member.campaign_id))
            if self.replaying
            else self.herbs
        )
        return herbs.filter(pk=pk).first()

    @cached_property
    def likely(self) -> list[Herb]:
        """Those that grow here now, and then the newest."""
        growing = self.herbs.growing_now(self.area, self.member.campaign.season)
        found = list(growing.order_by("folded")[:MOST_SHOWN])
        if len(found) < MOST_SHOWN:
            found += self.herbs.order_by("-pk")[:MOST_SHOWN]
        return list(dict.fromkeys(found))[:MOST_SHOWN]

    def matching(self, typed: str, first: int) -> list[Herb]:
        """The herb with the id `first` leads, if it matches. With one too many, if there are more."""
        key = key_of(typed)
        ranks = When(pk=first, then=0), When(folded=key, then=1), When(folded__startswith=key, then=2)
        matches = self.herbs.called(typed, self.member)
        return list(matches.order_by(Case(*ranks, default=3), "folded", "pk")[: MOST_SHOWN + 1])


class HerbPicker(forms.Widget):
    """It posts a herb's id as `name`, and what was typed as `name` + "_name"."""

    template_name = "herbarium/picker.html"
    use_fieldset = True
    allow_multiple_selected = False

    def __init__(
        self,
        finder: HerbFinder,
        name: str,
        asked: Mapping[str, Any],
        ref: str = "",
        any_of_a_kind: bool = False,
    ) -> None:
        super().__init__()
        self.finder, self.name, self.any_of_a_kind = finder, name, any_of_a_kind
        self.box = Name.of(Herb, "name")
        self.typed = self.box.to_python(
            asked.get(f"{name}_name", "").replace("\0", "")[: self.box.max_length]
        )
        self.pk = whole_number(asked.get(name, ref)) or 0

    @cached_property
    def matches(self) -> list[Herb]:
        return self.finder.matching(self.typed, self.pk)

    @cached_property
    def namesakes(self) -> list[Herb]:
        return [herb for herb in self.matches if herb.folded == key_of(self.typed)]

    @cached_property
    def chosen(self) -> Herb | None:
        """What was typed outweighs a choice that it does not match. A part of a name is never guessed at."""
        if not self.typed:
            return self.finder.numbered(self.pk) if self.pk else None
        meant = [herb for herb in self.matches if herb.pk == self.pk] or self.namesakes
        return meant[0] if len(meant) == 1 else None

    @property
    def problem(self) -> str:
        if self.chosen or not self.typed:
            return ""
        if self.namesakes:
            return f"More than one herb is called “{self.typed}”. Choose which you mean."
        if self.matches:
            return f"“{self.typed}” is not a herb’s whole name. Choose one of those that match it."
        return f"No herb called “{self.typed}” can be chosen here. Check the spelling, or empty the box."

    @property
    def shown(self) -> list[Herb]:
        found = self.matches if self.typed else self.finder.likely
        if self.chosen and self.chosen not in found:
            found = [self.chosen, *found]
        return found[:MOST_SHOWN]

    @property
    def has_more(self) -> bool:
        return len(self.matches) > MOST_SHOWN

    @property
    def url(self) -> str:
        """Where `views.herbs.matching` draws its choices anew."""
        finder = self.finder
        query = {
            "field": self.name,
            "kinds": sorted(finder.kinds),
            "hidden": "on" * finder.with_hidden,
            "area": finder.area.pk if finder.area else "",
            "but": finder.but,
            "any": "on" * self.any_of_a_kind,
        }
        return finder.member.campaign.url("matching_herbs", **query)

    def get_context(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().get_context(*args, **kwargs) | {"picker": self, "chosen": self.chosen}
