import re

from django.db import models

from campaign.forms.bounds import within
from campaign.lines import LineKind
from campaign.models import State
from campaign.models.rulesets import Ruleset
from campaign.refusal import Refusal
from campaign.words import fold
from characters.models.character import Character

MOST_STACKS = 300
MOST_ITEMS = 9999
MOST_COUNTED = 999_999_999

COUNTED = LineKind("counted", "{who}’s {counter}: {was} → {now}.")


def stem(name: str) -> str:
    """What "Healer's Kit" and "healers kits" share."""
    return re.sub(r"\W", "", fold(name)).removesuffix("s")


class Item(State):
    """A stack in a pack. `supply` is the ruleset's key for one that its rules can spend."""

    parent, kept_in = "character", "items"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    supply = models.CharField(max_length=20, blank=True)
    name = models.CharField(max_length=80)
    note = models.CharField(max_length=300, blank=True)
    count = models.IntegerField(default=0, validators=within(0, MOST_ITEMS))

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def supply_called(ruleset: Ruleset, name: str) -> tuple[str, int]:
        """The key of the supply that a typed name means, if any, and how many of it each one is."""
        names = {text: (key, 1) for key, label in ruleset.supplies.items() for text in (key, label)}
        names |= ruleset.supply_names
        return next((meant for text, meant in names.items() if stem(text) == stem(name)), ("", 1))

    @staticmethod
    def stow(character: Character, count: int, supply: str = "", name: str = "", note: str = "") -> "Item":
        """Add to the stack of the same thing, or start one."""
        name = character.campaign.ruleset.supplies[supply] if supply else name
        alike = (i for i in character.items if (i.supply, fold(i.name), i.note) == (supply, fold(name), note))
        item = next(alike, None)
        if item is None:
            if len(character.items) >= MOST_STACKS:
                raise Refusal(f"A pack holds at most {MOST_STACKS} kinds of thing.")
            item = Item(character=character, supply=supply, name=name, note=note)
            character.items.append(item)
        item.change(count)
        return item

    def change(self, by: int) -> None:
        if self.count + by < 0:
            raise Refusal(f"{self.character} has only {self.count}.", "count")
        if self.count + by > MOST_ITEMS:
            raise Refusal(f"A pack holds at most {MOST_ITEMS} of one thing.", "count")
        self.count += by
        if not self.count:
            self.character.items.remove(self)

    def hand(self, to: Character, count: int) -> None:
        self.change(-count)
        Item.stow(to, count, self.supply, self.name, self.note)


class Counter(State):
    """A figure that goes up and down in play: Magic Points, wealth, arrows."""

    parent, kept_in = "character", "counters"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    value = models.IntegerField(default=0, validators=within(0, MOST_COUNTED))
    most = models.IntegerField(null=True, validators=within(0, MOST_COUNTED))

    def __str__(self) -> str:
        return self.name

    def change(self, by: int) -> None:
        most = MOST_COUNTED if self.most is None else self.most
        if not 0 <= self.value + by <= most:
            raise Refusal(f"{self} is at {self.value}, and runs from 0 to {most}.", "by")
        self.character.tell(COUNTED, counter=self, was=self.value, now=self.value + by)
        self.value += by
