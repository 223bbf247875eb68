"""The sheet (B4), and the checks that a character makes from it (B1-B3)."""

from django.db import models

from campaign.dice import Check, Dice, Roll
from campaign.forms.bounds import within
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import Parts, fold, total
from health import models as health
from health.battleaxe.hero_points import HeroPointChecks
from health.battleaxe.rolls import CHECK, Eights, against

# The skills that the rules ask for. Any others are the character's own.
SKILLS = ("acrobatics", "endurance", "herbalism", "manoeuvre")
CONSTITUTION_DIFFICULTY = 9
SEARCH_DIFFICULTY = 11
FEWEST_WOUNDS, MOST_WOUNDS = 2, 500
MOST_HERO_POINTS, MOST_SKILL = 99, 100

CONSTITUTION = LineKind("battleaxe.constitution", "{who}’s Constitution check{purpose:? {purpose}}")
HERO_POINTS = LineKind("battleaxe.hero_points", "{who}’s hero points: {was} → {now}.", rule="B1")
SPENDS_HERO_POINT = LineKind(
    "battleaxe.spends_hero_point", "{who} spends a hero point: {left:count point} left.", rule="B1"
)


def running_speed(height: int, pace: int) -> int:
    """B16: feet a round, from a height in inches."""
    return height * pace // 2


class Sheet(health.Patient):
    # In inches.
    height = models.IntegerField(default=66, validators=within(0, 10_000))
    con = models.IntegerField(default=0, validators=within(-50, 50))
    bought = models.IntegerField(default=0, validators=within(0, MOST_WOUNDS))
    # For foes and creatures, whose figures are given and not worked out.
    given_wounds = models.IntegerField(null=True, validators=within(FEWEST_WOUNDS, MOST_WOUNDS))
    given_stamina = models.IntegerField(null=True, validators=within(0, MOST_WOUNDS))
    fast_healing = models.BooleanField(default=False)
    hero_points = models.IntegerField(default=0, validators=within(0, MOST_HERO_POINTS))
    acrobatics = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    endurance = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    herbalism = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    manoeuvre = models.IntegerField(default=0, validators=within(-MOST_SKILL, MOST_SKILL))
    own_skills = models.JSONField(default=dict)
    favourites = models.JSONField(default=list)

    # Set for the length of an action in which hero points can be spent.
    hero_checks: HeroPointChecks | None = None

    class Meta:
        abstract = True

    @property
    def wounds_parts(self) -> Parts:
        if self.given_wounds is not None:
            return [("Set directly", self.given_wounds)]
        doubled = self.party.campaign.rule("wounds_formula") == "printed"
        con = ("Twice Constitution", 2 * self.con) if doubled else ("Constitution", self.con)
        return [("Twice the height in feet", self.height // 6), con]

    @property
    def wounds(self) -> int:
        return max(FEWEST_WOUNDS, total(self.wounds_parts))

    @property
    def stamina_parts(self) -> Parts:
        """Breather is not counted."""
        if self.given_stamina is not None:
            return [("Set directly", self.given_stamina)]
        return [("Half of wounds", (self.wounds + 1) // 2), ("Bought", self.bought)]

    @property
    def stamina(self) -> int:
        return total(self.stamina_parts)

    @property
    def is_exhausted(self) -> bool:
        raise NotImplementedError

    @property
    def skills(self) -> Parts:
        found = {key.title(): getattr(self, key) for key in SKILLS} | self.own_skills
        return [(name, found[name]) for name in sorted(found, key=fold)]

    @property
    def favourite_skills(self) -> Parts:
        pinned = set(map(fold, self.favourites))
        return [skill for skill in self.skills if fold(skill[0]) in pinned]

    def skill(self, name: str) -> tuple[str, int] | None:
        """A skill's name and figure, found in any spelling."""
        return next((skill for skill in self.skills if fold(skill[0]) == fold(name)), None)

    def set_skill(self, name: str, figure: int | None) -> None:
        """A figure of None removes one of the character's own."""
        if fold(name) in SKILLS:
            setattr(self, fold(name), figure or 0)
            return
        others = {other: kept for other, kept in self.own_skills.items() if fold(other) != fold(name)}
        self.own_skills = others if figure is None else others | {name: figure}

    def change_hero_points(self, by: int) -> None:
        if not 0 <= self.hero_points + by <= MOST_HERO_POINTS:
            raise Refusal(f"Hero points run from 0 to {MOST_HERO_POINTS}, and {self} has {self.hero_points}.")
        self.tell(HERO_POINTS, was=self.hero_points, now=self.hero_points + by)
        self.hero_points += by

    def require_hero_point(self) -> None:
        if not self.hero_points:
            raise Refusal(f"{self} has no hero point to spend.", "hero")

    def skill_check(
        self,
        skill: tuple[str, int],
        difficulty: int | None,
        extras: Parts,
        *,
        levels: bool = False,
        name: str = "",
    ) -> Check:
        hero = bool(self.hero_checks and self.hero_checks.on_next_check)
        if hero:
            self.require_hero_point()
        return against(
            CHECK(who=self, skill=skill[0], name=name),
            Eights(1 if self.is_exhausted else 2, hero),
            [skill, *extras, *self.penalty_parts],
            difficulty,
            self.party.campaign.rule("success_levels") if levels else (),
        )

    def search_check(self, modifiers: Parts, modifier: int) -> Check:
        tenths = [(name, value // 10) for name, value in modifiers]
        extras = [*tenths, ("modifier", modifier)]
        return self.skill_check(("Herbalism", self.herbalism), SEARCH_DIFFICULTY, extras)

    def check_constitution(self, dice: Dice, rule: str, purpose: str = "", modifier: int = 0) -> Roll:
        """B3. Penalties, exhaustion and hero points do not bear on it."""
        check = against(
            CONSTITUTION(who=self, purpose=purpose),
            Eights(skill=False),
            [("Constitution", self.con), ("modifier", modifier)],
            CONSTITUTION_DIFFICULTY,
            self.party.campaign.rule("success_levels"),
        )
        return self.character.roll(check, dice, rule)

    def after_roll(self, roll: Roll) -> None:
        cup = roll.check.cup
        if not (self.hero_checks and isinstance(cup, Eights) and cup.skill):
            return
        if cup.hero:
            self.hero_points -= 1
            self.tell(SPENDS_HERO_POINT, left=self.hero_points)
        self.hero_checks.note(self.character if self.hero_points else None, roll)
