"""Who feeds the party, and filling its packs."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number, PickMany
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from characters.actions.pack import SOME
from characters.models import Item
from health.road import food
from health.road.models.larder import Larder

WEEK = 7

APPETITE = LineKind("appetite", "{who} {needs_none:?needs no food|needs food again}.", rule="R5")
RESTOCKS = LineKind("restocks", "{who} stocks up with {things:and}.")


@register
class Provisions(Action):
    slug = "provisions"
    title = "Food"
    rule = "R3"
    gm_only = True

    living = forms.ChoiceField(
        label="The party is",
        choices={"provided": "Provided for", "packs": "Living off its packs"},
        widget=Chips,
        help_text="Off its packs, each eats a ration at midnight, except in a Safe Haven.",
    )
    need_none = PickMany(label="Need no food", required=False)

    def prepare(self) -> None:
        self.living_ones = [one for one in self.party.characters if not (one.foe or one.dead or one.retired)]
        self.offer("need_none", self.living_ones)
        self.initial["living"] = "packs" if Larder.draws_on_packs(self.party) else "provided"
        self.initial["need_none"] = [one for one in self.living_ones if one.needs_no_food]

    def alternatives(self) -> list[tuple[str, str]]:
        return [("Restock", self.party.campaign.action_url("restock"))]

    def perform(self, dice: Dice) -> None:
        Larder.of(self.party).live_off_packs(self.cleaned_data["living"] == "packs")
        for one in map(self.party.twin, self.living_ones):
            if one.needs_no_food != (one in self.cleaned_data["need_none"]):
                one.needs_no_food = not one.needs_no_food
                one.tell(APPETITE, needs_none=one.needs_no_food)


@register
class Restock(Action):
    slug = "restock"
    title = button = "Restock"
    intro = "Each pack is filled up to these figures. What that costs is for the table to settle."

    packs = PickMany(label="Whose packs")

    def prepare(self) -> None:
        self.buyers = [one for one in self.mine if not (one.foe or one.dead or one.waits)]
        self.offer("packs", self.buyers)
        self.initial["packs"] = [one for one in self.buyers if not (one.apart or one.hidden)]
        ruleset = self.party.campaign.ruleset
        supplies, self.stocked = ruleset.supplies, ruleset.stocked
        for key in self.stocked:
            self.fields[key] = Number.of(Item, "count", label=f"{supplies[key]}s", required=False)
        self.initial[food.RATION] = WEEK

    def obstacle(self) -> str:
        return "" if self.buyers else "You have no character whose pack could be filled."

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        for one in data["packs"]:
            has = {key: one.carries(key) for key in self.stocked} | {food.RATION: food.count_in(one.items)}
            wanted = [key for key in self.stocked if not (key == food.RATION and one.needs_no_food)]
            short = {key: count for key in wanted if (count := (data[key] or 0) - has[key]) > 0}
            things = [SOME(count=count, thing=Item.stow(one, count, key)) for key, count in short.items()]
            if things:
                one.tell(RESTOCKS, things=things)
        if not self.party.log.lines:
            raise Refusal("These packs already hold that much.")
