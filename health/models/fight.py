"""Where a fight stands (F10). It is shown to the table, and no rule is bound by it."""

from django.db import models

from campaign.forms.bounds import within
from campaign.models import Campaign, State
from campaign.play.party import Party
from campaign.time.clock import Scene
from characters.models import Character


class Mark(State):
    """Something that the table keeps in mind about a fighter."""

    class Key(models.TextChoices):
        ACTED = "acted"
        SURPRISED = "surprised"
        ENGAGED = "engaged"
        FRIGHTENED = "frightened"

    parent, kept_in = "character", "marks"
    # These last as long as the fight. The others end with the round.
    STAYING = (Key.ENGAGED, Key.FRIGHTENED)

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    key = models.CharField(max_length=10, choices=Key)

    def __str__(self) -> str:
        return self.key.title()

    @staticmethod
    def on(character: Character) -> list["Mark"]:
        return vars(character)[Mark.kept_in]

    @staticmethod
    def keys(character: Character) -> set[str]:
        return {mark.key for mark in Mark.on(character)}

    @staticmethod
    def put(character: Character, key: str) -> None:
        if key not in Mark.keys(character):
            Mark.on(character).append(Mark(character=character, key=key))

    @staticmethod
    def remove(character: Character, key: str) -> None:
        Mark.on(character)[:] = [mark for mark in Mark.on(character) if mark.key != key]


class Fight(State):
    """There is one while the party's scene is a fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    round = models.IntegerField(default=1, validators=within(1))
    # Its place among the ruleset's phases.
    phase = models.IntegerField(default=0, validators=within(0, 20))
    scene_before = models.CharField(max_length=10, choices=Scene, default=Scene.SAFE.value)

    @staticmethod
    def of(party: Party) -> "Fight":
        """A fight that began before rounds were counted is taken up at its first."""
        return next(iter(party.all(Fight)), None) or party.add(Fight())

    @staticmethod
    def follow(party: Party, scene: str) -> None:
        """Begin or end one, as the party's scene is about to become `scene`."""
        before = party.campaign.scene
        if scene == Scene.FIGHT:
            fight = Fight.of(party)
            if before != Scene.FIGHT:
                fight.scene_before = before
        elif before == Scene.FIGHT:
            party.all(Fight).clear()
            for character in party.characters:
                Mark.on(character).clear()

    @staticmethod
    def count(party: Party, rounds: int) -> None:
        """That many rounds have passed."""
        if not rounds:
            return
        for fight in party.all(Fight):
            fight.round, fight.phase = fight.round + rounds, 0
        for character in party.characters:
            if marks := Mark.on(character):
                marks[:] = [
                    one for one in marks if one.key in Mark.STAYING and character.scene == Scene.FIGHT
                ]
