"""The development page, which making a hero and taking a level share (H3)."""

from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from django import forms

from campaign.play.action import Action
from health.darkmaster.hero.development import MOST_RANKS, TOO_MANY_RANKS, Development
from health.darkmaster.hero.figures import CATEGORIES, SKILLS_AND_LORES
from health.darkmaster.hero.models.sheet import Skill
from health.darkmaster.models import Patient

MOST_MP_BOUGHT = 7


def one_of(figures: range, label: str, refusal: str) -> forms.TypedChoiceField:
    """A copy, since making a hero builds a form with dozens of these several times for each tap."""
    return copy(_one_of(figures, label, refusal))


@lru_cache(256)
def _one_of(figures: range, label: str, refusal: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        coerce=int,
        choices=[(figure, figure) for figure in figures],
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": refusal},
    )


class RankRow(NamedTuple):
    field: forms.BoundField
    chosen: int
    skill: Skill


class Category(NamedTuple):
    name: str
    points: int
    bought: int
    rows: list[RankRow]
    # Lores that the vocation does not usually learn.
    others: list[RankRow]


class Developing(Action):
    @property
    def hero(self) -> Patient:
        """The sheet as the answers so far would leave it, allowed or not."""
        raise NotImplementedError

    @property
    def points(self) -> dict[str, int]:
        raise NotImplementedError

    def offer_ranks(self, own: list[Skill]) -> None:
        names = {key: name for key, (name, _) in SKILLS_AND_LORES.items()} | {s.key: s.name for s in own}
        self.buyable = list(names)
        for key, name in names.items():
            self.fields[f"buy_{key}"] = one_of(range(MOST_RANKS + 1), f"Ranks in {name}", TOO_MANY_RANKS)
        self.fields["mp"] = one_of(
            range(MOST_MP_BOUGHT + 1), "Magic Points", "No vocation has the points for that many."
        )

    def answer(self, name: str) -> Any:
        """Totals follow a form that is still being filled in, so a field in error counts as empty."""
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    @property
    def development(self) -> Development:
        ranks = {key: bought for key in self.buyable if (bought := self.answer(f"buy_{key}"))}
        return Development(self.points, ranks, self.answer("mp") or 0)

    def categories(self) -> list[Category]:
        hero, development = self.hero, self.development
        usual = vocation.lores if (vocation := hero.known_vocation) else []

        def rows(keys: list[str]) -> list[RankRow]:
            return [
                RankRow(self[f"buy_{key}"], development.ranks.get(key, 0), hero.skill(key)) for key in keys
            ]

        found = []
        for name, keys in CATEGORIES.items():
            others = [key for key in keys if name == "spells" and key not in (*usual, *hero.skills)]
            main = rows([key for key in keys if key not in others])
            points = self.points.get(name, 0)
            found.append(Category(name.title(), points, development.bought_in(name), main, rows(others)))
        if own := rows(hero.own_skill_keys):
            found.append(Category("Own", 0, sum(row.chosen for row in own), own, []))
        return sorted(found, key=lambda category: not category.points)
