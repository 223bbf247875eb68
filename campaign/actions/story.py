"""Lines of the chronicle that change no game state: notes, free dice and the end of a night."""

import re

from campaign.dice import Dice, Formula
from campaign.forms.fields import Name, Typed, flag
from campaign.lines import LineKind
from campaign.models.event import END_NIGHT, Event
from campaign.play.action import Action, register
from campaign.words import figure

LONGEST_NOTE = 500
MOST_TERMS = 10

NOTE = LineKind("note", "{text}", story="note")
FREE_DIE = LineKind("free_die", "a free roll")
FREE_ROLL = LineKind(
    "free_roll", "{member} rolls {formula}: {total:figure}.", "{dice:?{dice} = {total:figure}}"
)
NIGHT_ENDS = LineKind("night_ends", "The night ends{name:?: {name}|.}", story="night")


class Handful(Typed):
    """A sum such as "2d10 + d6 - 5", as terms with a sign of 1 or -1."""

    def read(self, text: str) -> list[tuple[int, Formula]]:
        _, *pieces = re.split(r"([+-])", text if text.startswith(("+", "-")) else f"+{text}")
        signs, terms = pieces[::2], pieces[1::2]
        if len(terms) > MOST_TERMS:
            raise ValueError(f"Add up at most {MOST_TERMS} things.")
        handful = [(int(f"{sign}1"), Formula.read(term)) for sign, term in zip(signs, terms, strict=True)]
        if not any(formula.dice for _, formula in handful):
            raise ValueError("Name at least one die, as in 2d10 + 5.")
        return handful


@register
class Note(Action):
    slug = "note"
    title = "Note"
    button = "Add it"
    gm_fields = ("secret",)

    text = Name(label="What happened", max_length=LONGEST_NOTE)
    secret = flag("GM only")

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        self.party.log.tell(NOTE, text=data["text"], secret=data.get("secret", False))


@register
class FreeRoll(Action):
    slug = "free_roll"
    title = "Roll dice"
    button = "Roll"
    gm_fields = ("secret",)

    formula = Handful(label="Dice", help_text="Such as d100, 2d10 + 5 or 2d6 + d4 − 1.")
    secret = flag("GM only")

    def perform(self, dice: Dice) -> None:
        secret, asked, shown, total = self.cleaned_data.get("secret", False), "", "", 0
        for sign, formula in self.cleaned_data["formula"]:
            faces = [dice.face(formula.sides, FREE_DIE(), secret) for _ in range(formula.dice)]
            joiner = " + " if sign > 0 else " − "
            asked += f"{joiner}{formula}"
            shown += "".join(f"{joiner}{value}" for value in faces or [formula.added])
            total += sign * (sum(faces) + formula.added)
        asked, shown = (text.removeprefix(" + ").strip() for text in (asked, shown))
        shown = "" if shown == figure(total) else shown
        self.party.log.tell(
            FREE_ROLL, member=self.member, formula=asked, dice=shown, total=total, secret=secret
        )


@register
class EndNight(Action):
    slug = END_NIGHT
    title = button = "End the night"
    intro = "The chronicle is grouped by night, so that whoever was away can catch up. No game time passes."
    gm_only = True

    name = Name(label="A name for this night", required=False, help_text="Such as The ford at Heron Marsh.")

    def prepare(self) -> None:
        played = Event.objects.filter(campaign=self.party.campaign).standing().order_by("-pk")
        self.has_ended = not self.replaying and played.values_list("action", flat=True).first() == END_NIGHT

    def obstacle(self) -> str:
        return "The night has ended, and nothing has happened since." if self.has_ended else ""

    def perform(self, dice: Dice) -> None:
        name = self.cleaned_data["name"]
        self.party.log.tell(NIGHT_ENDS, name=name)
