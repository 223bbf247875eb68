"""The party's pack. Things also come into it through Give."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Pick, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from characters.forms import readiest_first
from characters.models import Item, SharedItem
from characters.models.pack import MOST_ITEMS
from herbarium.actions.doses import typed_as_herb
from herbarium.herb_choice import MayNameHerb
from herbarium.models import SharedDose
from herbarium.shared_pack import shared_contents

ADDED = LineKind("loot_added", "The party’s pack gains {number} × {thing}.")
TAKEN = LineKind("loot_taken", "{who} takes {number} × {thing} from the party’s pack.", plain=True)
DROPPED = LineKind("loot_dropped", "The party leaves {number} × {thing} behind.")


@register
class AddLoot(MayNameHerb):
    slug = "add_loot"
    title = "Add to the party’s pack"
    button = "Add"

    name = Name(label="What")
    count = Number(1, MOST_ITEMS, label="How many", initial=1)
    note = Name.of(Item, "note")

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        if herb := typed_as_herb(self):
            doses = [SharedDose.put(self.party, **herb) for _ in range(data["count"])]
            self.party.log.tell(ADDED, number=len(doses), thing=doses[0])
            return
        supply, each = Item.supply_called(self.party.campaign.ruleset, data["name"])
        item = SharedItem.stow(self.party, data["count"] * each, supply, data["name"], data["note"])
        self.party.log.tell(ADDED, number=data["count"] * each, thing=item)


@register
class TakeLoot(Action):
    slug = "take_loot"
    is_routine = True
    title = "Take from the party’s pack"
    button = "Take"
    more_fields = ("drop",)

    what = forms.ChoiceField(error_messages={"invalid_choice": "That is no longer in the party’s pack."})
    count = Number(1, MOST_ITEMS, label="How many", required=False, help_text="Empty means all of them.")
    by = Pick(label="Taken by")
    drop = flag("Leave it behind instead")

    def prepare(self) -> None:
        things = shared_contents(self.party)
        self.options("what", {key: f"{count} × {thing}" for key, (thing, count) in things.items()})
        self.takers = [one for one in self.mine if self.is_bound or not (one.dead or one.retired or one.foe)]
        self.offer("by", readiest_first(self.takers))

    def obstacle(self) -> str:
        if not shared_contents(self.party):
            return "The party’s pack is empty."
        return "" if self.takers else "You have no character who could do this."

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        by, (thing, held) = data["by"], shared_contents(self.party)[data["what"]]
        by.require_able()
        by.require_with_party()
        thing.hand(None if data["drop"] else by, count := data["count"] or held)
        if data["drop"]:
            self.party.log.tell(DROPPED, number=count, thing=thing)
        else:
            by.tell(TAKEN, number=count, thing=thing)
