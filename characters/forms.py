"""Bases for the actions that name characters."""

import re
from typing import Any

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Pick, flag
from campaign.lines import LineKind
from campaign.models import Member
from campaign.play.action import Action
from campaign.refusal import Refusal
from campaign.words import fold
from characters.models import Character
from characters.models.character import LONGEST_FOE_NAME, MOST_MODIFIER

MOST_CHARACTERS = 200

JOINS = LineKind("joins", "{who} joins the story.")
FOES_ADDED = LineKind("foes_added", "Foes {hidden:?in hiding|on the scene}: {count} × {name}.", story="foes")
SHEET_CHANGES = LineKind("sheet_changes", "{who}’s sheet changes.", "{edits}")


def modifier_field(label: str | None = None) -> Number:
    return Number(-MOST_MODIFIER, MOST_MODIFIER, label=label, required=False)


def readiest_first(characters: list[Character]) -> list[Character]:
    """The order in which a form offers who might act: those on stage and able lead."""
    return sorted(characters, key=lambda one: (one.foe, one.waits, one.hidden, bool(one.patient.helpless)))


class AboutCharacter(Action):
    """An action on the character `who`, taken by whoever runs them."""

    who: Character

    def candidates(self) -> list[Character]:
        return self.mine

    def prepare(self) -> None:
        self.who = self.fixed("who", self.candidates())

    def run(self, dice: Dice) -> None:
        self.who = self.cleaned_data["who"]
        if not self.member.is_gm:
            self.who.require_alive()
        super().run(dice)

    def actors(self) -> list[Character]:
        """Who could act for this member."""
        return readiest_first([one for one in self.mine if self.is_bound or not (one.dead or one.retired)])


class CharacterCreation(Action):
    """Adds characters. A ruleset's subclass has the fields that their sheets start from."""

    def equip(self, character: Character) -> None:
        """Give a new character the ruleset's `patient`."""
        raise NotImplementedError

    def enlist(self, **fields: Any) -> Character:
        if len(self.party.characters) >= MOST_CHARACTERS:
            raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters outside the bin.")
        character = self.party.add(Character(**fields))
        self.equip(character)
        return character

    def enlist_foes(self, name: str, wanted: int, hidden: bool) -> None:
        # Reinforcements carry on the numbering; a namesake with no number counts as the first.
        numbered = re.compile(rf"{re.escape(fold(name))}(?: ?(\d{{1,6}}))?")
        foes = [(one, numbered.fullmatch(fold(one.name))) for one in self.party.characters if one.foe]
        namesakes = [(one, int(found[1] or 1)) for one, found in foes if found]
        last = max((number for one, number in namesakes if hidden or not one.hidden), default=0)
        # Those in hiding make way, since a gap in the numbers would betray them.
        lurking = [one for one, number in namesakes if number > last]
        for number, foe in enumerate(lurking, last + wanted + 1):
            foe.name = f"{name} {number}"
        for number in range(last + 1, last + wanted + 1):
            self.enlist(
                name=name if (wanted, last) == (1, 0) else f"{name} {number}", foe=True, hidden=hidden
            )
        self.party.log.tell(FOES_ADDED, hidden=hidden, count=wanted, name=name, secret=hidden)


class NewCharacter(CharacterCreation):
    slug = "new_character"
    title = "New character"
    button = "Join the party"
    gm_fields = ("owner", "hidden")

    name = Name()
    owner = Pick(label="Played by", required=False, blank="The GM (an NPC)")
    hidden = flag("Hidden from the players")

    def prepare(self) -> None:
        if self.member.is_gm:
            self.offer("owner", Member.objects.filter(campaign=self.party.campaign).exclude(user=None))
        self.order_fields([name for name in self.fields if name not in self.gm_fields])

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        owner = data["owner"] if self.member.is_gm else self.member
        if owner and not owner.is_gm and data.get("hidden"):
            raise Refusal("A player's character cannot be hidden.", "hidden")
        self.made = self.enlist(name=data["name"], owner=owner, hidden=data.get("hidden", False))
        self.made.tell(JOINS)

    def next_page(self) -> str:
        return self.made.get_absolute_url()


class AddFoes(CharacterCreation):
    slug = "add_foes"
    title = button = "Add foes"
    intro = "Players see their names and conditions, and never their figures."
    gm_only = True

    name = Name(max_length=LONGEST_FOE_NAME)
    count = Number(1, 50, label="How many", initial=1)
    hidden = flag("Hidden from the players", "Until you show them, as for an ambush.")

    def perform(self, dice: Dice) -> None:
        self.enlist_foes(*(self.cleaned_data[key] for key in ("name", "count", "hidden")))
