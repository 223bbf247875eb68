from django.db import models

from campaign.forms.bounds import within
from campaign.models import Campaign, State
from campaign.words import Parts
from characters.models import Character
from characters.models.character import LONGEST_FOE_NAME
from health.battleaxe.models.patient import Patient
from health.battleaxe.models.sheet import FEWEST_WOUNDS, MOST_SKILL, MOST_WOUNDS, SKILLS


class Creature(State):
    """An entry of the GM's bestiary."""

    on_demand = True
    FIGURES = ("height", "wounds", "stamina", "con", *SKILLS)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_FOE_NAME)
    # In inches.
    height = models.IntegerField(default=66, validators=within(1, 10_000))
    wounds = models.IntegerField(validators=within(FEWEST_WOUNDS, MOST_WOUNDS))
    # None: half of wounds.
    stamina = models.IntegerField(null=True, validators=within(0, MOST_WOUNDS))
    con = models.IntegerField(default=0, validators=within(-50, 50))
    acrobatics = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    endurance = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    herbalism = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    manoeuvre = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))

    def __str__(self) -> str:
        return self.name

    @property
    def figures(self) -> dict[str, int | None]:
        return {name: getattr(self, name) for name in self.FIGURES}

    @property
    def bonuses(self) -> Parts:
        found = [("Constitution", self.con), *((skill.title(), getattr(self, skill)) for skill in SKILLS)]
        return [one for one in found if one[1]]

    def embody(self, character: Character) -> None:
        figures = self.figures
        given = {f"given_{name}": figures.pop(name) for name in ("wounds", "stamina")}
        character.patient = Patient(character=character, **given, **figures)
