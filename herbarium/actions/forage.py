from typing import cast

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Pick, flag
from campaign.lines import LineKind
from campaign.models.rulesets import HouseRule, add_house_rules
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import fold, total
from characters.forms import AboutCharacter, modifier_field
from characters.models import Character
from herbarium.herb_choice import HerbChoice, MayNameHerb, require_free_name
from herbarium.models import Area, Outing
from herbarium.models.area import FOOD

add_house_rules(
    HouseRule(
        "fresh_days",
        7,
        lambda: Number(1, 3660, label="Days that a fresh herb lasts", help_text="After that it is wilted."),
    ),
    HouseRule(
        "conserved_last_a_year",
        False,
        lambda: flag("Conserved herbs last one year", "When this is off, they keep for ever."),
    ),
    HouseRule(
        "searches_a_day",
        1,
        lambda: Number(1, 100, label="Searches a day", help_text="How often one character may forage."),
    ),
)

SEARCHES_ON_THE_MOVE = LineKind(
    "searches_on_the_move", "Searching on the move halves the day’s travel.", rule="D29"
)


class Naming(MayNameHerb):
    @property
    def subjects(self) -> set[str]:
        """The name too, so that redo cannot bring back a herb whose name has since been given again."""
        name = self.cleaned_data["name"]
        return super().subjects | ({f"name:{fold(name)}"} if name else set())


@register
class Forage(HerbChoice, Naming):
    slug = "forage"
    title = "Forage"
    button = "Search"
    rule = "D29"
    rolls = True
    more_fields = ("name", "on_the_move", "modifier")
    field_order = ["by", "area"]

    by = Pick(label="Who searches")
    area = Pick(label="Where", error_messages={"required": "Say where they search."})
    name = Name(label="If it is new, name it", required=False, help_text="A find can also be named later.")
    on_the_move = flag("On the move", "That halves the day’s travel.")
    modifier = modifier_field()

    def prepare(self) -> None:
        self.foragers = [
            one for one in self.mine if self.is_bound or not (one.dead or one.retired or one.foe)
        ]
        self.offer("by", sorted(self.foragers, key=self._rank))
        known = Area.known(self.party, self.member, self.replaying)
        self.areas = sorted((area for area in known if area.environment), key=lambda area: not area.here)
        here = [area for area in self.areas if area.here]
        self._offer_areas(bool(here))
        asked = [area for area in self.areas if area.ref == self.asked.get("area")]
        self.offer_herbs(with_special=False, area=next(iter(asked + here), None))
        self.options("kind", dict(self.fields["kind"].widget.choices) | {FOOD: "Food"})

    def _offer_areas(self, grows_here: bool) -> None:
        """A place where the party is not is searched only if someone chooses it."""
        field = cast(Pick, self.fields["area"])
        if not grows_here:
            self.initial["area"] = ""
            field.blank, field.starts_blank = "Choose a place", True
            field.help_text = "The party is not at any of these places."
        self.offer("area", self.areas, lambda area: f"{area} ({area.environment}, {area.vegetation})")

    def _rank(self, one: Character) -> tuple[bool, int]:
        cannot = bool(one.patient.helpless) or one.waits or one.hidden or Outing.is_done(one)
        return cannot, -total(one.patient.search_check([], 0).parts)

    def obstacle(self) -> str:
        if not self.areas:
            return f"There is no place to search yet.{'' if self.member.is_gm else ' Ask the GM to add one.'}"
        return "" if self.foragers else "You have no character who could search."

    def way_out(self) -> tuple[str, str] | None:
        return ("add_area", "Add a place") if self.member.is_gm and not self.areas else None

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        forager, area, modifier = data["by"], data["area"], data["modifier"] or 0
        herb, kind, poison = self.sought()
        if data["name"]:
            if herb or kind == FOOD:
                raise Refusal("Only a herb that is new to the Herbarium can be named.", "name")
            require_free_name(self, data["name"])
        if kind == FOOD:
            area.search_for_food(forager, dice, modifier)
        else:
            wanted = {"herb": herb, "poison": poison, "conserved": data["conserved"], "modifier": modifier}
            area.search(forager, kind, dice, name=data["name"], **wanted)
        if data["on_the_move"]:
            forager.tell(SEARCHES_ON_THE_MOVE)


@register
class NameFind(AboutCharacter, Naming):
    slug = "name_find"
    is_routine = True
    title = "Name this herb"
    intro = "It goes into the shared Herbarium, and is easier to find again in the same place and season."
    button = "Name it"
    rule = "D30"

    name = Name()

    def prepare(self) -> None:
        super().prepare()
        self.fixed("dose", [dose for dose in self.who.doses if dose.environment_id])

    def perform(self, dice: Dice) -> None:
        require_free_name(self, self.cleaned_data["name"])
        self.cleaned_data["dose"].name_herb(self.cleaned_data["name"])
