from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Pick
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from characters.forms import AboutCharacter
from characters.models import Item
from characters.models.pack import MOST_ITEMS

PACKS = LineKind("packs", "{who} packs {count} × {item}, and has {has}.")
SOME = LineKind("some", "{count} × {thing}")
ITEM_CHANGED = LineKind("item_changed", "{who}’s pack: {had} → {count} × {item}.")
HANDS = LineKind("hands", "{by} hands {count} × {thing} to {who}.", plain=True)
SHARES = LineKind("shares", "{who} puts {count} × {thing} in the party’s pack.", plain=True)


@register
class AddItem(AboutCharacter):
    slug = "add_item"
    button = "Add"

    supply = forms.ChoiceField(label="A healing supply", required=False)
    name = Name(label="Or anything else", required=False)
    count = Number(1, MOST_ITEMS, label="How many", initial=1)
    note = Name.of(Item, "note")

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Add to {self.who}’s pack"
        self.supplies = self.party.campaign.ruleset.supplies
        self.options("supply", {"": "—", **self.supplies})
        if not self.supplies:
            del self.fields["supply"]
            self.fields["name"].label = "What"

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        typed, each = Item.supply_called(self.party.campaign.ruleset, data["name"])
        supply = data.get("supply") or typed
        if not (supply or data["name"]):
            raise Refusal("Say what to add.", "name")
        if data["name"] and supply != typed:
            raise Refusal("Choose a supply or name something else, not both.", "name")
        count = data["count"] * each
        item = Item.stow(self.who, count, supply, data["name"], data["note"])
        self.who.tell(PACKS, count=count, item=item, has=item.count)


class AboutItem(AboutCharacter):
    def prepare(self) -> None:
        super().prepare()
        self.item: Item = self.fixed("item", self.who.items)
        self.title = self.item.name


@register
class EditItem(AboutItem):
    slug = "edit_item"
    is_edit = True

    name = Name()
    count = Number.of(Item, "count", label="How many", help_text="0 removes it.")
    note = Name.of(Item, "note")

    def prepare(self) -> None:
        super().prepare()
        self.initial.update(name=self.item.name, count=self.item.count, note=self.item.note)
        if self.item.supply:
            del self.fields["name"]

    def perform(self, dice: Dice) -> None:
        item, edits = self.cleaned_data["item"], self.require_edits()
        had = SOME(count=item.count, thing=item)
        if item.in_use and "name" in edits:
            self.who.patient.let_go(item)  # Its name may be what makes it armor or a weapon.
        item.name, item.note = edits.get("name", item.name), edits.get("note", item.note)
        item.change(edits.get("count", item.count) - item.count)
        supply, each = Item.supply_called(self.party.campaign.ruleset, item.name)
        if supply and item.count and not item.supply:
            self.who.items.remove(item)
            item = Item.stow(self.who, item.count * each, supply, note=item.note)
        self.who.tell(ITEM_CHANGED, had=had, count=item.count, item=item)


class PartyPack:
    """Stands among the characters that a thing can be handed to."""

    ref = "party"

    def __str__(self) -> str:
        return "The party’s pack"


class Giving(AboutCharacter):
    button = "Hand over"
    is_routine = True
    # The field that names the thing.
    gives: str

    to = Pick(label="To")
    count = Number(1, MOST_ITEMS, label="How many", initial=1)

    def prepare(self) -> None:
        super().prepare()
        others = [one for one in self.visible if one is not self.who and not one.dead]
        friends = sorted((one for one in others if not one.foe), key=lambda one: one.waits)
        self.offer("to", [*friends, PartyPack(), *(one for one in others if one.foe)])

    def perform(self, dice: Dice) -> None:
        to, count = self.cleaned_data["to"], self.cleaned_data["count"]
        if not self.member.is_gm:
            self.who.require_able()
        thing = self.cleaned_data[self.gives]
        if isinstance(to, PartyPack):
            self.who.require_with_party()
            thing.hand(self.party, count)
            self.who.tell(SHARES, count=count, thing=thing)
        else:
            thing.hand(to, count)
            to.tell(HANDS, count=count, thing=thing, actor=self.who)


@register
class GiveItem(Giving, AboutItem):
    slug = "give_item"
    gives = "item"
