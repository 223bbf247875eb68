"""Dice that belong to no rule."""

import re
from collections.abc import Mapping

from campaign.dice import Dice, Formula
from campaign.dice.checks import Cup
from campaign.forms.fields import Typed
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from campaign.words import figure

MOST_TERMS = 10

FREE_DIE = LineKind("free_die", "a free roll")
FREE_ROLL = LineKind(
    "free_roll", "{member} rolls {formula}: {total:figure}.", "{dice:?{dice} = {total:figure}}"
)


class Handful(Typed):
    """A sum such as "2d10 + d6 - 5", as terms with a sign of 1 or -1. A term may be a key of `cups`."""

    cups: Mapping[str, Cup] = {}

    def read(self, text: str) -> list[tuple[int, Formula | str]]:
        _, *pieces = re.split(r"([+-])", text if text.startswith(("+", "-")) else f"+{text}")
        signs, terms = pieces[::2], [self._term(term) for term in pieces[1::2]]
        if len(terms) > MOST_TERMS:
            raise ValueError(f"Add up at most {MOST_TERMS} things.")
        if not any(isinstance(term, str) or term.dice for term in terms):
            raise ValueError("Name at least one die, as in 2d10 + 5.")
        return [(int(f"{sign}1"), term) for sign, term in zip(signs, terms, strict=True)]

    def _term(self, text: str) -> Formula | str:
        key = text.lower().replace(" ", "").removeprefix("1")
        return key if key in self.cups else Formula.read(text)


@register
class FreeRoll(MayBeSecret):
    slug = "free_roll"
    title = "Roll dice"
    button = "Roll"
    field_order = ["formula"]
    # A ruleset's own ways to throw, by how each is written.
    cups: Mapping[str, Cup] = {}

    formula = Handful(label="Dice", help_text="Such as d100, 2d10 + 5 or 2d6 + d4 − 1.")

    def prepare(self) -> None:
        field = self.fields["formula"]
        assert isinstance(field, Handful)
        field.cups = self.cups

    def _throw(self, term: Formula | str, dice: Dice) -> tuple[int, list[object]]:
        """What a term is worth, and what the sums show of it."""

        def face(sides: int) -> int:
            return dice.face(sides, FREE_DIE(), self.is_secret)

        if isinstance(term, str):
            throw = self.cups[term].throw(face)
            return throw.value, [f"({throw.shown})"]
        faces = [face(term.sides) for _ in range(term.dice)]
        return sum(faces) + term.added, [*(faces or [term.added])]

    def perform(self, dice: Dice) -> None:
        asked, shown, total = "", "", 0
        for sign, term in self.cleaned_data["formula"]:
            worth, values = self._throw(term, dice)
            joiner = " + " if sign > 0 else " − "
            asked += f"{joiner}{term}"
            shown += "".join(f"{joiner}{value}" for value in values)
            total += sign * worth
        asked, shown = (text.removeprefix(" + ").strip() for text in (asked, shown))
        shown = "" if shown == figure(total) else shown
        self.party.log.tell(FREE_ROLL, member=self.member, formula=asked, dice=shown, total=total)
