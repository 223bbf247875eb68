"""Taking a character out of the story, and bringing them back."""

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.action import register
from characters.forms import AboutCharacter
from characters.models import Character

LEAVES = LineKind("leaves", "{who} leaves the story.", plain=True)
RETURNS = LineKind("returns", "{who} is back in the story.", plain=True)


@register
class Bin(AboutCharacter):
    slug = "bin_character"
    intro = "The GM can bring them back from the Characters page."
    button = "Move to the bin"

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Move {self.who} to the bin?"

    def obstacle(self) -> str:
        if not self.member.is_gm and self.who.patient.dying_in:
            return f"{self.who} is Dying. Only the GM can take them out of the story now."
        return ""

    def perform(self, dice: Dice) -> None:
        self.who.binned = True
        self.who.tell(LEAVES)


@register
class Unbin(AboutCharacter):
    slug = "unbin_character"
    title = button = "Bring back"
    gm_only = with_bin = True

    def candidates(self) -> list[Character]:
        return [one for one in self.mine if one.binned]

    def perform(self, dice: Dice) -> None:
        self.who.binned = False
        self.who.tell(RETURNS)
