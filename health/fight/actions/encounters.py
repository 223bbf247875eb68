"""Preparing encounters, and bringing them on."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Pick, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import Scene
from campaign.words import listing
from characters.forms import CharacterCreation
from characters.models import Character
from characters.models.character import LONGEST_FOE_NAME
from health.actions.scene import set_scene
from health.fight.rules import rules_of
from health.models import Encounter
from health.models.encounter import MOST_KINDS, MOST_OF_A_KIND
from herbarium.models import Area

MOST_ENCOUNTERS = 200
SHOWN_AT_FIRST = 3

PREPARED = LineKind("encounter_prepared", "Ready{area:? at {area}}: {encounter}, with {cast}.", secret=True)
DROPPED = LineKind("encounter_dropped", "The encounter {encounter} is removed.", secret=True)


@register
class Prepare(Action):
    slug = "encounter"
    title = "Prepare an encounter"
    template = "health/encounter_fields.html"
    gm_only = True

    name = Name(help_text="Only you see it.")
    area = Pick(label="Place", required=False, blank="Anywhere", help_text="The Table offers it there.")

    def prepare(self) -> None:
        self.offer("area", Area.known(self.party, self.member, self.replaying))
        self.bestiary, encounters = rules_of(self.party).bestiary(self.party), self.party.all(Encounter)
        if self.asked.get("encounter"):
            known = self.fixed("encounter", encounters)
            self.title = f"Edit {known}"
            self.initial.update(name=known.name, area=known.area)
            for row, (name, count) in enumerate(known.foes):
                self.initial.update({f"creature_{row}": name, f"count_{row}": count})
        choices = [("", "—"), *((name, name) for name in self.bestiary)]
        for row in range(MOST_KINDS):
            self.fields[f"creature_{row}"] = forms.ChoiceField(
                label="Creature", choices=choices, required=False
            )
            self.fields[f"count_{row}"] = Number(1, MOST_OF_A_KIND, label="How many", required=False)

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"creature_{row}"], self[f"count_{row}"]) for row in range(MOST_KINDS)]

    def has_many_kinds(self) -> bool:
        return any(creature.value() or count.errors for creature, count in self.rows()[SHOWN_AT_FIRST:])

    def obstacle(self) -> str:
        return "" if self.bestiary else "The bestiary is empty. Make a creature first."

    def way_out(self) -> tuple[str, str]:
        return "creature", "New creature"

    def perform(self, dice: Dice) -> None:
        data, foes = self.cleaned_data, []
        for row in range(MOST_KINDS):
            if name := data[f"creature_{row}"]:
                foes.append([name, data[f"count_{row}"] or 1])
        if not foes:
            raise Refusal("Choose at least one creature.", "creature_0")
        if not data.get("encounter") and len(self.party.all(Encounter)) >= MOST_ENCOUNTERS:
            raise Refusal(f"A campaign holds at most {MOST_ENCOUNTERS} encounters.")
        encounter = data.get("encounter") or self.party.add(Encounter())
        encounter.name, encounter.area, encounter.foes, encounter.met = (
            data["name"],
            data["area"],
            foes,
            False,
        )
        self.party.log.tell(PREPARED, encounter=encounter, area=encounter.area, cast=encounter.cast)


class AboutEncounter(Action):
    gm_only = True

    def prepare(self) -> None:
        self.title = f"{self.button}: {self.fixed('encounter', self.party.all(Encounter))}"


@register
class Drop(AboutEncounter):
    slug = "drop_encounter"
    button = "Remove"

    def perform(self, dice: Dice) -> None:
        self.party.all(Encounter).remove(self.cleaned_data["encounter"])
        self.party.log.tell(DROPPED, encounter=self.cleaned_data["encounter"])


@register
class BringOn(AboutEncounter, CharacterCreation):
    slug = "bring_on"
    button = "Bring on"

    hidden = flag("Hidden from the players", "Foes who are seen start a fight.")

    def prepare(self) -> None:
        super().prepare()
        self.bestiary = rules_of(self.party).bestiary(self.party)

    def equip(self, character: Character) -> None:
        rules_of(self.party).embody(character, self.creature)

    def perform(self, dice: Dice) -> None:
        encounter, hidden = self.cleaned_data["encounter"], self.cleaned_data["hidden"]
        if gone := [name for name, _ in encounter.foes if name not in self.bestiary]:
            raise Refusal(f"The bestiary no longer has {listing(gone, 'or')}. Edit the encounter.")
        for name, count in encounter.foes:
            self.creature = self.bestiary[name]
            self.enlist_foes(name[:LONGEST_FOE_NAME], count, hidden)
        encounter.met = True
        if not hidden:
            set_scene(self.party, Scene.FIGHT.value)

    def next_page(self) -> str:
        return self.party.campaign.get_absolute_url()
