"""Showing, clearing and promoting foes."""

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.words import listing
from characters.forms import AboutCharacter
from characters.models import Character

FOES_CLEARED = LineKind("foes_cleared", "{foes:count foe} cleared from the Table.")
FOES_SHOWN = LineKind("foes_shown", "Foes on the scene: {foes:and}.", story="foes")
PROMOTED = LineKind("promoted", "{who} is now a character in their own right.")


@register
class ClearFoes(Action):
    slug = "clear_foes"
    title = button = "Clear the foes"
    gm_only = True

    def obstacle(self) -> str:
        return "" if any(one.foe for one in self.party.characters) else "There are no foes on the Table."

    def perform(self, dice: Dice) -> None:
        foes = [one for one in self.party.characters if one.foe]
        for foe in foes:
            foe.binned = True
        shown = sum(not foe.hidden for foe in foes)
        self.party.log.tell(FOES_CLEARED, foes=shown or len(foes), secret=not shown)


@register
class ShowFoes(Action):
    slug = "show_foes"
    title = button = "Show the hidden foes"
    gm_only = True

    def prepare(self) -> None:
        self.intro = listing(map(str, self.lurking))

    @property
    def lurking(self) -> list[Character]:
        return [one for one in self.party.characters if one.foe and one.hidden]

    def obstacle(self) -> str:
        return "" if self.lurking else "No foe is hidden."

    def perform(self, dice: Dice) -> None:
        foes = self.lurking
        for foe in foes:
            foe.hidden = False
        self.party.log.tell(FOES_SHOWN, foes=foes)


@register
class Promote(AboutCharacter):
    slug = "promote"
    intro = "They get a card and a sheet that the players can read, and stay when the foes are cleared."
    title = button = "Make a full NPC"
    gm_only = True

    def candidates(self) -> list[Character]:
        return [one for one in self.mine if one.foe]

    def perform(self, dice: Dice) -> None:
        self.who.foe = False
        self.who.tell(PROMOTED)
