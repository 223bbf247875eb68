from django.db import models

from campaign.dice import Roll
from campaign.forms.bounds import within
from campaign.models import Campaign, State
from campaign.play.party import Party
from campaign.words import figure
from characters.models import Character


class AskedRoll(State):
    """A roll that the GM wants of one character. Each has its own row, so that answers are undone singly."""

    on_demand = True
    linked = ("character",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # Shared by those who were asked together.
    batch = models.IntegerField()
    # The ruleset's key for the skill or save, and its measure of how hard it is.
    skill = models.CharField(max_length=80)
    difficulty = models.IntegerField(validators=within(-500, 500))
    label = models.CharField(max_length=160)
    secret = models.BooleanField(default=False)
    result = models.CharField(max_length=80, blank=True)
    tone = models.CharField(max_length=4, choices={"good": "good", "bad": "bad"}, blank=True)

    def __str__(self) -> str:
        return f"{self.character}: {self.label}"

    @staticmethod
    def put_away_answered(party: Party) -> set[int]:
        """Returns the batches that stay, because someone has yet to roll."""
        rows = party.all(AskedRoll)
        waiting = {row.batch for row in rows if row.character and not row.result}
        rows[:] = [row for row in rows if row.batch in waiting]
        return waiting

    def answer(self, roll: Roll) -> None:
        self.result = f"{roll.band.name} ({figure(roll.total)})"
        self.tone = "good" if roll.band.succeeded else "bad" if roll.band.failed else ""
