"""The steps of making a hero: which of the form's fields each asks for, checks and suggests."""

from collections.abc import Callable
from typing import NamedTuple

from health.darkmaster.hero import suggestions
from health.darkmaster.hero.actions.making import BACKGROUNDS, COMBAT, LORE_RANKS, PASSIONS, MakeHero
from health.darkmaster.hero.actions.outfitting import FIRST_AID, HELD, WORN
from health.darkmaster.hero.figures import SKILLS_AND_LORES, STATS
from health.darkmaster.hero.suggestions import Answers


class WizardStep(NamedTuple):
    key: str
    name: str
    fields: list[str]
    require: Callable[[MakeHero], None] = lambda form: None
    # Each is given the form as the earlier steps have filled it in.
    suggest: Callable[[MakeHero], Answers] | None = None
    adapt: Callable[[MakeHero, Answers], Answers] | None = None

    def fit(self, own: Answers, form: Callable[[], MakeHero]) -> Answers:
        """The member's own answers, or else the suggestion."""
        if own:
            return self.adapt(form(), own) if self.adapt else own
        return self.suggest(form()) if self.suggest else {}


def _talents(form: MakeHero) -> Answers:
    combat = zip(form.combat_rows(), suggestions.best_first(form.hero, "combat"), strict=False)
    lores = zip(form.lore_fields(), suggestions.best_first(form.hero, "spells"), strict=False)
    return {field.name: key for (field, _), key in combat} | {field.name: key for field, key in lores}


def _adapt_talents(form: MakeHero, own: Answers) -> Answers:
    """Another vocation has another number of combat bonuses, and another culture of spell ranks."""
    fitted = {name: key for name, key in own.items() if name not in LORE_RANKS[len(form.lore_fields()) :]}
    if sum(bool(own.get(name)) for name in COMBAT) != len(form.combat_rows()):
        suggested = _talents(form)
        fitted |= {name: suggested.get(name, "") for name in COMBAT}
    return fitted


def _require_talents(form: MakeHero) -> None:
    form.choices.require_talents()
    form.hero.require_body()


STEPS = [
    WizardStep("stats", "Stats", list(STATS), lambda form: form.choices.require_stats()),
    WizardStep("kin", "Kin", ["kin"]),
    WizardStep("culture", "Culture", ["culture"]),
    WizardStep("vocation", "Vocation", ["vocation"]),
    WizardStep(
        "talents",
        "Talents",
        [*COMBAT, *LORE_RANKS, *(name for names in BACKGROUNDS for name in names)],
        _require_talents,
        _talents,
        _adapt_talents,
    ),
    WizardStep(
        "development",
        "Development",
        [*(f"buy_{key}" for key in SKILLS_AND_LORES), "mp"],
        lambda form: form.choices.require_development(),
        lambda form: suggestions.ranks(form.hero),
    ),
    WizardStep("gear", "Gear", [*HELD, *WORN, *FIRST_AID], suggest=lambda form: suggestions.gear(form.hero)),
    WizardStep("passions", "Name and passions", ["name", *PASSIONS, *MakeHero.gm_fields]),
]
