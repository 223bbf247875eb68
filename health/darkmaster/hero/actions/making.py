"""Making a hero by the rules (H1-H3). `wizard` asks this form's questions a few at a time."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Any, cast

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from characters import forms as characters
from characters.models import Character
from health.darkmaster.hero.actions.outfitting import Outfitting
from health.darkmaster.hero.choices import (
    SHARES,
    SHARING,
    SPECIALS,
    Background,
    HeroChoices,
    roll_stats,
    stat_for,
)
from health.darkmaster.hero.figures import CATEGORIES, LORES, SKILLS, STATS
from health.darkmaster.hero.forms import one_of
from health.darkmaster.hero.models.making import StatRoll
from health.darkmaster.hero.models.sheet import MOST_BONUS
from health.darkmaster.hero.origins import CULTURES, KINS, VOCATIONS
from health.darkmaster.models import Patient

COMBAT = [f"combat_{n}" for n in range(len(CATEGORIES["combat"]))]
LORE_RANKS = [f"lore_{n}" for n in range(max(culture.spell_ranks for culture in CULTURES.values()))]
BACKGROUNDS = [[f"background_{n}_{part}" for part in Background._fields] for n in range(12)]
PASSIONS = {
    "nature": "What are they like? Such as: I never leave a debt unpaid.",
    "allegiance": "Whom do they stand by?",
    "motivation": "What do they want most?",
}

STAT = LineKind("darkmaster.stat", "{name} {value:signed}{face:? (d100 {face})}")
STAT_SUM = LineKind(
    "darkmaster.stat_sum", "{name} {own:figure}{face:? (d100 {face})}{kin:terms}{changed:? = {total:figure}}"
)
STATS_ROLLED = LineKind("darkmaster.stats_rolled", "{player} rolls for a new hero: {stats:and}.", rule="H1")
MADE = LineKind(
    "darkmaster.hero_made",
    "{who} starts as a level 1 {kin} {vocation}, of the {culture} culture, with {hp} HP.",
    "{stats:join ; }",
    rule="H2",
)


def _named(table: Iterable[str], what: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices={n: n for n in table}, error_messages={"required": f"Choose a {what}."})


def _names(table: dict[str, tuple[str, str]], keys: Iterable[str] = ()) -> dict[str, str]:
    return {key: table[key][0] for key in keys or table}


def _optional(label: str, choices: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices={"": "—"} | choices, required=False)


# Each form takes copies, since their long lists are slow to build.
LORE_RANK = _optional("One rank in", _names(LORES))
ADDS_TO = _optional(
    "Adds to", {"Skills": _names(SKILLS, sorted(SKILLS)), "Other": _names(SPECIALS), "Lores": _names(LORES)}
)


class Rolling(Action):
    rolls = True
    rule = "H1"

    @property
    def standing_roll(self) -> StatRoll | None:
        return next((roll for roll in self.party.all(StatRoll) if roll.member_id == self.member.pk), None)


@register
class RollStats(Rolling):
    slug = "roll_stats"
    title = "Roll your stats"
    button = "Roll"
    intro = (
        "One d100 for each stat, in order, gives from −20 to +35. The rolls go into the chronicle and stand: "
        "only the GM can undo them."
    )

    def obstacle(self) -> str:
        return "Your stats are already rolled. Only the GM can undo that." if self.standing_roll else ""

    def perform(self, dice: Dice) -> None:
        # A GM's roll may be for someone whom the players are not to know of.
        faces = roll_stats(dice, secret=self.member.is_gm)
        self.party.add(StatRoll(member_id=self.member.pk, faces=faces))
        rolls = zip(STATS, faces, strict=True)
        stats = [STAT(name=stat.title(), value=stat_for(face), face=face) for stat, face in rolls]
        self.party.log.tell(STATS_ROLLED, player=self.member.name, stats=stats, secret=self.member.is_gm)

    def next_page(self) -> str:
        return self.party.campaign.url("make_hero")


@register
class MakeHero(Rolling, Outfitting, characters.NewCharacter):
    slug = "make_hero"
    title = "Make a hero"
    rule = "H2"
    template = "darkmaster/hero/make_fields.html"
    full_page = True

    rolled = flag("Roll the stats instead")
    kin = _named(KINS, "kin")
    culture = _named(CULTURES, "culture")
    vocation = _named(VOCATIONS, "vocation")

    def prepare(self) -> None:
        super().prepare()
        fields = self.fields
        fields.update({stat: one_of(SHARES, stat.title(), SHARING) for stat in STATS})
        combat = _names(SKILLS, CATEGORIES["combat"])
        fields.update({name: forms.ChoiceField(choices=combat, required=False) for name in COMBAT})
        fields.update({name: copy(LORE_RANK) for name in LORE_RANKS})
        for note, key, ranks, special in BACKGROUNDS:
            fields[note] = Name(label="What it is", max_length=150, required=False)
            fields[key] = copy(ADDS_TO)
            fields[ranks] = Number(0, 50, label="Ranks", required=False)
            fields[special] = Number(-MOST_BONUS // 5, MOST_BONUS // 5, label="Bonus", required=False)
        for name, hint in PASSIONS.items():
            fields[name] = Name.of(Patient, name, help_text=hint)
        self.offer_ranks([])
        self.offer_gear()

    @property
    def points(self) -> dict[str, int]:
        return vocation.points if (vocation := VOCATIONS.get(self.answer("vocation"))) else {}

    def choices_with(self, faces: list[int] | None) -> HeroChoices:
        answer = self.answer
        rows = [[answer(name) for name in names] for names in BACKGROUNDS]
        return HeroChoices(
            stats=[stat_for(face) for face in faces] if faces else [answer(stat) or 0 for stat in STATS],
            is_rolled=bool(faces),
            kin=KINS.get(answer("kin")),
            culture=CULTURES.get(answer("culture")),
            vocation=VOCATIONS.get(answer("vocation")),
            combat=[key for name in COMBAT if (key := answer(name))],
            lores=[key for name in LORE_RANKS if (key := answer(name))],
            backgrounds=[
                Background(note or "", key or "", ranks or 0, special or 0)
                for note, key, ranks, special in rows
                if note or ranks or special
            ],
            development=self.development,
        )

    @cached_property
    def choices(self) -> HeroChoices:
        return self.choices_with(roll.faces if (roll := self.standing_roll) else None)

    @cached_property
    def hero(self) -> Patient:
        character = self.party.fork().add(Character(name=self.answer("name") or "Your hero"))
        character.patient = hero = Patient(character=character)
        hero.fill_in(self.choices)
        self.outfit(hero)
        return hero

    def stat_rows(self) -> list[dict[str, Any]]:
        faces = roll.faces if (roll := self.standing_roll) else [None] * len(STATS)
        return [
            {
                "field": self[stat],
                "chosen": value,
                "face": face,
                "total": getattr(self.hero, stat),
                "skills": ", ".join(name for name, of in SKILLS.values() if of == stat),
            }
            for stat, value, face in zip(STATS, self.choices.stats, faces, strict=True)
        ]

    def origins(self) -> dict[str, Any]:
        tables: dict[str, Any] = {"kin": KINS, "culture": CULTURES, "vocation": VOCATIONS}
        return {name: (self[name], table.values()) for name, table in tables.items()}

    def combat_rows(self) -> list[tuple[forms.BoundField, int]]:
        bonuses = self.choices.vocation.combat_bonuses if self.choices.vocation else []
        return [(self[name], bonus) for name, bonus in zip(COMBAT, bonuses, strict=False)]

    def lore_fields(self) -> list[forms.BoundField]:
        ranks = self.choices.culture.spell_ranks if self.choices.culture else 0
        return [self[name] for name in LORE_RANKS[:ranks]]

    def background_rows(self) -> list[list[forms.BoundField]]:
        """Those that are in use, and one more."""
        rows = [[self[name] for name in names] for names in BACKGROUNDS]
        used = [n for n, row in enumerate(rows, 1) if any(field.value() for field in row)]
        return rows[: max(used, default=0) + 1]

    def equip(self, character: Character) -> None:
        character.patient = Patient(character=character, **{n: self.cleaned_data[n] for n in PASSIONS})

    def perform(self, dice: Dice) -> None:
        super().perform(dice)
        faces = None
        if roll := self.standing_roll:
            faces = roll.faces
            self.party.all(StatRoll).remove(roll)
        elif self.cleaned_data["rolled"]:
            faces = roll_stats(dice, secret=self.made.hidden)
        hero, choices = cast(Patient, self.made.patient), self.choices_with(faces)
        hero.make(choices)
        self.outfit(hero)
        stats = [
            STAT_SUM(name=name, own=own, face=face, kin=[("kin", now - own)], changed=now != own, total=now)
            for (name, now), own, face in zip(
                hero.stats, choices.stats, faces or [0] * len(STATS), strict=True
            )
        ]
        origins = {name: getattr(hero, name) for name in ("kin", "culture", "vocation")}
        hero.tell(MADE, hp=hero.total_hp, stats=stats, **origins)
