"""One box for any harm that is read from a book."""

from collections.abc import Sequence
from typing import Any, ClassVar

from campaign.dice import Dice
from campaign.refusal import Refusal
from health.fight.actions.round import MARKED
from health.fight.harm_words import HarmTerm, Shorthand, Word, in_words
from health.forms import Harm
from health.models import Mark

MARKS = (
    Word("surprised surprise", "surprised", "Surprised this round"),
    Word("engaged engage", "engaged", "Engaged"),
    Word("frightened fright fear", "frightened", "Frightened"),
)
DEAD = Word("dead killed kill", "dead", "killed outright")


class HarmBox(Harm):
    slug = "harm"
    title = "Harm"
    template = "health/harm_box.html"
    # The ruleset's own, in the order applied.
    words: ClassVar[Sequence[Word]]
    example: ClassVar[str]
    # The slug and label of the form that asks for the same things one by one.
    long_form: ClassVar[tuple[str, str]]

    harm = Shorthand(label="What happens")

    def prepare(self) -> None:
        super().prepare()
        box = self.fields["harm"]
        assert isinstance(box, Shorthand)
        box.words = self.all_words = [*self.words, *MARKS, DEAD]
        box.help_text = f"Damage first, then the rest: {self.example}"

    def reading(self) -> str:
        parts = self.cleaned_data.get("harm") if self.is_bound else None
        return in_words(parts) if parts else ""

    def glossary(self) -> list[tuple[str, str]]:
        box = self.fields["harm"]
        words = [word for word in self.all_words if self.member.is_gm or word is not DEAD]
        return [(word.example, in_words(box.clean(word.example))) for word in words]

    def inflict(self, patient: Any, part: HarmTerm, keys: set[str]) -> None:
        """Apply one of `words`. `keys` are those of all that was typed."""
        raise NotImplementedError

    def apply_to(self, patient: Any, dice: Dice) -> None:
        parts = sorted(self.cleaned_data["harm"], key=lambda part: self.all_words.index(part.word))
        for part in parts:
            if part.word is DEAD:
                if not self.member.is_gm:
                    raise Refusal("Only the GM kills outright.", "harm")
                patient.die()
            elif part.word in MARKS:
                Mark.put(patient.character, part.word.key)
                patient.tell(MARKED, mark=part.word.key, on=True)
            else:
                self.inflict(patient, part, {one.word.key for one in parts})
