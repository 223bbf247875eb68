"""Making and changing a creature, in the bestiary or on the scene."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.words import fold, titled
from characters.models.character import LONGEST_FOE_NAME
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.fight.models.creature import Creature, bestiary
from health.darkmaster.fight.stats import BOUNDS, MOST_STRIKES, PARRIES, WORDS, Figures, Strike
from health.darkmaster.hero.armory import WHEN
from health.models import Encounter

MOST_CREATURES = 500
BLANK = Strike("", 0, "beast", 140, "cut")

WRITTEN = LineKind("darkmaster.creature_written", "{name} is in the bestiary.", secret=True, rule="F1")
REMOVED = LineKind("darkmaster.creature_removed", "{name} leaves the bestiary.", secret=True)
REFIGURED = LineKind("darkmaster.refigured", "{who}’s figures change.", secret=True, rule="T12")


def word(name: str, label: str, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=titled(WORDS[name]), **options)


def figure(name: str, label: str, required: bool = False) -> Number:
    return Number(*BOUNDS[name], label=label, required=required)


@register
class WriteCreature(Action):
    """It changes the GM's own `creature` or the foe `who`, or else makes one, perhaps `like` another."""

    slug = "creature"
    title = "Invent a creature"
    rule = "F1"
    template = "darkmaster/creature_fields.html"
    gm_only = full_page = True

    name = Name(max_length=LONGEST_FOE_NAME)
    level = figure("level", "Level")
    hp = figure("hp", "HP", required=True)
    defense = figure("defense", "Defense")
    shield = figure("shield", "Of that, shield")
    armor = word("armor", "Armor")
    tsr = figure("tsr", "Toughness Save")
    wsr = figure("wsr", "Willpower Save")
    move = figure("move", "Move, metres")
    size = word("size", "Size")
    tier = word("tier", "Tier")
    body = word("body", "Body")
    rigid = flag("Rigid armor")
    metal = flag("Metal armor")

    def prepare(self) -> None:
        start = bestiary(self.party).get(self.asked.get("like", ""), Figures(""))
        if self.asked.get("creature"):
            start = self.fixed("creature", self.party.all(Creature)).figures
            self.title, self.fields["remove"] = start.name, flag("Remove it from the bestiary")
        elif self.asked.get("who"):
            who = self.fixed("who", [one for one in self.visible if one.foe])
            start = who.patient.creature or Figures(who.name[:LONGEST_FOE_NAME], hp=who.patient.body)
            self.title, self.fields["name"].label = f"{who}’s figures", "Kind of creature"
        self.initial.update(start._asdict())
        venoms = {"": "None"} | {one.key: one.name for one in self.party.all(Affliction)}
        for number, strike in enumerate([*start.attacks, *[BLANK] * MOST_STRIKES][:MOST_STRIKES]):
            for name, field in self._strike_fields(venoms).items():
                self.fields[f"{name}_{number}"] = field
                self.initial[f"{name}_{number}"] = getattr(strike, name)

    def _strike_fields(self, venoms: dict[str, str]) -> dict[str, forms.Field]:
        return {
            "name": Name(label="Attack", max_length=40, required=False),
            "cmb": figure("cmb", "CMB"),
            "table": word("table", "Attack table", required=False),
            "highest": figure("highest", "Highest result"),
            "critical": word("critical", "Critical", required=False),
            "length": forms.ChoiceField(
                label="Reach", choices={"short": "Melee", "": "Ranged"}, required=False
            ),
            "venom": forms.ChoiceField(label="Venom", choices=venoms, required=False),
            "when": forms.ChoiceField(label="It works", choices=WHEN, required=False),
        }

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared_fields]

    def strike_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}_{number}"] for name in Strike._fields] for number in range(MOST_STRIKES)]

    def parries_with(self) -> str:
        return PARRIES

    def _strikes(self) -> tuple[Strike, ...]:
        found: dict[str, Strike] = {}
        for number in range(MOST_STRIKES):
            typed = {name: self.cleaned_data[f"{name}_{number}"] for name in Strike._fields}
            if not typed["name"]:
                if typed["cmb"]:
                    raise Refusal("Name this attack, or empty its CMB to drop it.", f"name_{number}")
                continue
            if fold(typed["name"]) in found:
                raise Refusal("Give each attack a name of its own.", f"name_{number}")
            filled = {name: value for name, value in typed.items() if value or name == "length"}
            found[fold(typed["name"])] = BLANK._replace(**filled)
        return tuple(found.values())

    def described(self) -> Figures:
        typed = {name: self.cleaned_data[name] for name in self.declared_fields}
        filled: dict[str, Any] = {name: 0 if value is None else value for name, value in typed.items()}
        figures = Figures(**filled, attacks=self._strikes())
        if figures.shield > max(0, figures.defense):
            raise Refusal("The shield is part of the Defense, so it cannot be more.", "shield")
        return figures

    def perform(self, dice: Dice) -> None:
        data, own = self.cleaned_data, self.party.all(Creature)
        creature = data.get("creature")
        if creature and data["remove"]:
            own.remove(creature)
            self.party.log.tell(REMOVED, name=creature.name)
            return
        figures = self.described()
        if who := data.get("who"):
            who.patient.become(figures)
            who.tell(REFIGURED)
            return
        if any(one is not creature and fold(one.name) == fold(figures.name) for one in own):
            raise Refusal("You already have a creature of that name.", "name")
        if not creature and len(own) >= MOST_CREATURES:
            raise Refusal(f"A bestiary holds at most {MOST_CREATURES} creatures of your own.")
        if creature:
            Encounter.rename(self.party, creature.name, figures.name)
        (creature or self.party.add(Creature())).stat_block = figures.stored
        self.party.log.tell(WRITTEN, name=figures.name)

    def next_page(self) -> str:
        who = self.cleaned_data.get("who")
        return who.get_absolute_url() if who else self.party.campaign.url("bestiary")

    @property
    def subjects(self) -> set[str]:
        """The name too, so that redo cannot bring back a creature whose name has since been given again."""
        return super().subjects | {f"creature_name:{fold(self.cleaned_data['name'])}"}
