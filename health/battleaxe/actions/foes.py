"""Foes, and the bestiary that they can come from."""

from typing import Any

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.words import fold
from characters import forms as characters
from characters.models import Character
from health.battleaxe.fields import Height
from health.battleaxe.forms import skill_field
from health.battleaxe.models import Creature
from health.battleaxe.models.sheet import SKILLS
from health.models import Encounter

MOST_CREATURES = 200

CREATURE_KEPT = LineKind(
    "battleaxe.creature_kept", "{name} is {removed:?removed from|written into} the bestiary.", secret=True
)


class CreatureFields(Action):
    more_fields = ("con", *SKILLS)

    stamina = Number.of(
        Creature,
        "stamina",
        required=False,
        help_text="The 5 Breather are added to this. Empty: half of wounds.",
    )
    wounds = Number.of(Creature, "wounds")
    height = Height(required=False, help_text="For its speed in a chase. Empty: 5'6\".")
    con = Number.of(Creature, "con", label="Constitution", required=False)

    def prepare(self) -> None:
        self.fields.update({skill: skill_field() for skill in SKILLS})

    def start_from(self, name: str) -> None:
        for creature in self.party.all(Creature):
            if creature.name == name:
                self.initial.update(creature.figures, name=name)

    def as_typed(self) -> Creature:
        figures: dict[str, Any] = {name: self.cleaned_data[name] for name in Creature.FIGURES}
        return Creature(**{name: value for name, value in figures.items() if value is not None})


@register
class AddFoes(CreatureFields, characters.AddFoes):
    field_order = ["name", "stamina", "wounds", "height", "count"]

    def prepare(self) -> None:
        super().prepare()
        self.start_from(self.asked.get("creature", ""))

    def equip(self, character: Character) -> None:
        self.as_typed().embody(character)


@register
class EditCreature(CreatureFields):
    slug = "creature"
    title = "New creature"
    gm_only = full_page = True
    field_order = ["name"]

    name = Name.of(Creature, "name")

    def prepare(self) -> None:
        super().prepare()
        self.start_from(self.asked.get("like", ""))
        self.initial.pop("name", None)
        if self.asked.get("creature"):
            self.title = self.fixed("creature", self.party.all(Creature)).name
            self.intro = "Foes already on the Table stay as they are."
            self.start_from(self.title)
            self.fields["remove"] = flag("Remove it from the bestiary")

    def perform(self, dice: Dice) -> None:
        data, creatures = self.cleaned_data, self.party.all(Creature)
        creature, name = data.get("creature"), data["name"]
        if creature and data["remove"]:
            creatures.remove(creature)
            self.party.log.tell(CREATURE_KEPT, name=creature, removed=True)
            return
        if any(fold(one.name) == fold(name) and one is not creature for one in creatures):
            raise Refusal("The bestiary already has a creature of that name.", "name")
        if creature:
            Encounter.rename(self.party, creature.name, name)
        elif len(creatures) >= MOST_CREATURES:
            raise Refusal(f"The bestiary holds at most {MOST_CREATURES} creatures.")
        vars(creature or self.party.add(Creature())).update(self.as_typed().figures, name=name)
        self.party.log.tell(CREATURE_KEPT, name=name)

    def next_page(self) -> str:
        return self.party.campaign.url("bestiary")
