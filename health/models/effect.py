from django.db import models

from campaign.forms.bounds import within
from campaign.lines import LineKind
from campaign.models import State
from campaign.words import signed
from characters.models import Character
from characters.models.character import MOST_MODIFIER

EFFECT_BEGINS = LineKind("effect_begins", "{who}: {effect} for {time:span}.", rule="T13")
EFFECT_ENDS = LineKind("effect_ends", "{effect} ends for {who}.", rule="T13")


class Origin(models.TextChoices):
    NAMED = "named"
    # A condition with no name of its own.
    CONDITION = "condition"
    STRIKE = "strike"


class Effect(State):
    """T13: a condition or modifier that runs out by itself."""

    parent, kept_in = "character", "effects"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    label = models.CharField(max_length=80)
    condition = models.CharField(max_length=20, blank=True)
    modifier = models.IntegerField(default=0, validators=within(-MOST_MODIFIER, MOST_MODIFIER))
    left = models.BigIntegerField()
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.NAMED.value)

    def __str__(self) -> str:
        return f"{self.label} ({signed(self.modifier)})" if self.modifier else self.label

    @property
    def is_plain(self) -> bool:
        """Whether there is no more to tell of it than its condition. The first release kept no origin."""
        return not self.modifier and (self.origin == Origin.CONDITION or self.label.lower() == self.condition)

    @property
    def is_outlasted(self) -> bool:
        """Whether its end will change nothing, since another holds the same condition for longer."""
        if not self.is_plain:
            return False
        return any(one.condition == self.condition and one.left > self.left for one in self.character.effects)

    def begin(self, is_new: bool) -> None:
        # A plain condition that is new is announced with the other conditions.
        if not (self.is_plain and is_new):
            self.character.tell(EFFECT_BEGINS, effect=self, time=self.left)
        self.character.effects.append(self)

    def end(self) -> None:
        self.character.effects.remove(self)
        # The end of a plain condition is announced with the other conditions.
        if not self.is_plain:
            self.character.tell(EFFECT_ENDS, effect=self)
