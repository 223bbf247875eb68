import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self

from django.db import models

from campaign.forms.bounds import within
from campaign.lines import LineKind
from campaign.models import State
from campaign.models.rulesets import Ruleset
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.words import fold
from characters.models.character import Character

MOST_STACKS = 300
MOST_ITEMS = 9999
MOST_COUNTED = 999_999_999
# A ruleset adds what gives the `gear` that a new thing has in its campaign by its name alone.
USUAL_GEAR: list[Callable[["Stack"], dict[str, Any]]] = []

COUNTED = LineKind("counted", "{who}’s {counter}: {was} → {now}.")


def stem(name: str) -> str:
    """What "Healer's Kit" and "healers kits" share."""
    return re.sub(r"\W", "", fold(name)).removesuffix("s")


class Stack(State):
    """Some of one thing. `supply` is the ruleset's key for one that its rules can spend."""

    supply = models.CharField(max_length=20, blank=True)
    name = models.CharField(max_length=80)
    note = models.CharField(max_length=300, blank=True)
    count = models.IntegerField(default=0, validators=within(0, MOST_ITEMS))
    # Figures that the ruleset gives a weapon or armor, where its name does not say them.
    gear = models.JSONField(default=dict)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @staticmethod
    @lru_cache(1024)
    def supply_called(ruleset: Ruleset, name: str) -> tuple[str, int]:
        """The key of the supply that a typed name means, if any, and how many of it each one is."""
        names = {text: (key, 1) for key, label in ruleset.supplies.items() for text in (key, label)}
        names |= ruleset.supply_names
        return next((meant for text, meant in names.items() if stem(text) == stem(name)), ("", 1))

    @property
    def as_supply(self) -> tuple[str, int]:
        """As `supply_called`, since a stored thing may be a supply by its name alone."""
        if self.supply or self.gear:
            return self.supply, 1
        return self.supply_called(self.party.campaign.ruleset, self.name)

    @property
    def pack(self) -> list[Any]:
        raise NotImplementedError

    def _join(self, count: int) -> Self:
        """Add `count` of this new stack to the one of the same thing, or else start it."""
        if self.supply:
            self.name = self.party.campaign.ruleset.supplies[self.supply]
        for usual in USUAL_GEAR:
            self.gear = self.gear or usual(self)
        stack = next((one for one in self.pack if one._likeness == self._likeness), self)
        if stack is self:
            if len(self.pack) >= MOST_STACKS:
                raise Refusal(f"A pack holds at most {MOST_STACKS} kinds of thing.")
            self.pack.append(self)
        stack.change(count)
        return stack

    @property
    def _likeness(self) -> tuple:
        return self.supply, fold(self.name), self.note, self.gear

    def change(self, by: int) -> None:
        if self.count + by < 0:
            raise Refusal(f"{getattr(self, 'character', 'The party')} has only {self.count}.", "count")
        if self.count + by > MOST_ITEMS:
            raise Refusal(f"A pack holds at most {MOST_ITEMS} of one thing.", "count")
        self.count += by
        if not self.count:
            self.pack.remove(self)

    def use_once(self) -> None:
        """What is left of a thing with several uses stays in the pack as a supply."""
        supply, uses = self.as_supply
        self.change(-1)
        if uses > 1:
            self._put(getattr(self, "character", self.party), uses - 1, supply, "", self.note, {})

    def hand(self, to: Character | Party | None, count: int) -> None:
        """To a character, to the party's pack, or away."""
        self.change(-count)
        if to:
            self._put(to, count, self.supply, self.name, self.note, self.gear)

    @staticmethod
    def _put(to: Character | Party, count: int, supply: str, name: str, note: str, gear: Any) -> None:
        if isinstance(to, Party):
            SharedItem.stow(to, count, supply, name, note, gear)
        else:
            Item.stow(to, count, supply, name, note, gear)


class Item(Stack):
    parent, kept_in = "character", "items"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # One of the stack is worn, or in hand.
    in_use = models.BooleanField(default=False)

    @property
    def pack(self) -> list["Item"]:
        return self.character.items

    @staticmethod
    def stow(
        character: Character, count: int, supply: str = "", name: str = "", note: str = "", gear: Any = None
    ) -> "Item":
        return Item(character=character, supply=supply, name=name, note=note, gear=gear or {})._join(count)

    def change(self, by: int) -> None:
        super().change(by)
        if self.in_use and not self.count:
            self.character.patient.let_go(self)


class SharedItem(Stack):
    """In the party's pack."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    @property
    def pack(self) -> list["SharedItem"]:
        return self.party.all(SharedItem)

    @staticmethod
    def stow(party: Party, count: int, supply: str, name: str, note: str, gear: Any = None) -> "SharedItem":
        item = SharedItem(campaign=party.campaign, supply=supply, name=name, note=note, gear=gear or {})
        item.party = party
        return item._join(count)


class Counter(State):
    """A figure that goes up and down in play: silver, torches, arrows."""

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
