"""The steps of making a hero: which of the form's fields each asks for, checks and suggests."""

from collections.abc import Callable
from typing import NamedTuple

from health.darkmaster.hero import suggestions
from health.darkmaster.hero.actions.making import BACKGROUNDS, COMBAT, LORE_RANKS, PASSIONS, MakeHero
from health.darkmaster.hero.figures import SKILLS_AND_LORES, STATS
from health.darkmaster.hero.suggestions import Answers


class Step(NamedTuple):
    key: str
    name: str
    fields: list[str]
    require: Callable[[MakeHero], None] = lambda form: None
    # Asked of the form without this step's answers.
    suggest: Callable[[MakeHero], Answers] | None = None


def _stats(form: MakeHero) -> Answers:
    return suggestions.stats(form.hero.vocation) if form.hero.vocation else {}


def _talents(form: MakeHero) -> Answers:
    combat = zip(form.combat_rows(), suggestions.best_first(form.hero, "combat"), strict=False)
    lores = zip(form.lore_fields(), suggestions.best_first(form.hero, "spells"), strict=False)
    return {field.name: key for (field, _), key in combat} | {field.name: key for field, key in lores}


def _require_talents(form: MakeHero) -> None:
    form.choices.require_talents()
    form.hero.require_body()


STEPS = [
    Step("stats", "Stats", list(STATS), lambda form: form.choices.require_stats(), _stats),
    Step("kin", "Kin", ["kin"]),
    Step("culture", "Culture", ["culture"]),
    Step("vocation", "Vocation", ["vocation"]),
    Step(
        "talents",
        "Talents",
        [*COMBAT, *LORE_RANKS, *(name for names in BACKGROUNDS for name in names)],
        _require_talents,
        _talents,
    ),
    Step(
        "development",
        "Development",
        [*(f"buy_{key}" for key in SKILLS_AND_LORES), "mp"],
        lambda form: form.choices.require_development(),
        lambda form: suggestions.ranks(form.hero),
    ),
    Step("passions", "Name and passions", ["name", *PASSIONS, *MakeHero.gm_fields]),
]
# A new answer to the first of these leaves the others without a meaning.
DEPENDENT = {"vocation": COMBAT, "culture": LORE_RANKS}
