"""What a ruleset supplies to the shared code, and the house rules that a GM can set."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from django import forms
from django.apps import apps

from campaign.lines import LineKind


class HouseRule(NamedTuple):
    """`field` makes the form field, whose cleaned value must suit JSON."""

    key: str
    default: Any
    field: Callable[[], forms.Field]


class Ruleset(Hashable, Protocol):
    """Its `key` is also its app's label and its folder of templates.

    `party`, `member` and `script` are a `Party`, `Member` and `Script`, whose modules import this one.
    """

    key: str
    name: str
    summary: str
    supplies: Mapping[str, str]
    # What else people call a supply, with its key and how many of it one such thing holds.
    supply_names: Mapping[str, tuple[str, int]]
    # The supplies that Restock fills a pack with.
    stocked: Sequence[str]
    # The line that tells what a treatment has used up.
    spent: LineKind
    herb_kinds: Sequence[str]
    activities: Mapping[str, str]
    effect_conditions: Mapping[str, str]
    # The name of a link in the campaign's settings, and the name of its URL.
    gm_pages: Mapping[str, str]
    # Its own numbers for the rules that shared code cites, where its reference has others.
    renumbered: Mapping[str, str]

    def set_up(self, party: Any) -> None:
        """Add what a new campaign starts with."""

    def poisons(self, party: Any, member: Any) -> Mapping[str, str]:
        """The poisons that `member` knows of, by the stable key that an antitoxin stores."""

    def diseases(self, party: Any) -> Mapping[str, str]:
        """Those that a place can carry, by key, for a GM. With none, a place keeps a disease's name."""

    def infect(self, party: Any, characters: Sequence[Any], disease: str, dice: Any) -> None:
        """The characters have entered an infected place, or spent another day there. Tell players nothing."""

    def play_sample(self, script: Any) -> None:
        """Play the sample campaign's story, as its GM."""


RULESETS: dict[str, Ruleset] = {}
HOUSE_RULES: dict[str, HouseRule] = {}
_RULESET_OF_RULE: dict[str, str] = {}


def register(ruleset: Ruleset, *house_rules: HouseRule) -> None:
    RULESETS[ruleset.key] = ruleset
    add_house_rules(*house_rules)
    _RULESET_OF_RULE.update({rule.key: ruleset.key for rule in house_rules})


def add_house_rules(*rules: HouseRule) -> None:
    """Add house rules that hold under every ruleset."""
    HOUSE_RULES.update({rule.key: rule for rule in rules})


def house_rules_of(ruleset: str) -> list[HouseRule]:
    return [rule for rule in HOUSE_RULES.values() if _RULESET_OF_RULE.get(rule.key, ruleset) == ruleset]


@cache
def module_of(ruleset: str, name: str) -> Any:
    """One of the modules in which every ruleset answers shared code, such as `outlook` or `uses`."""
    return import_module(f"{apps.get_app_config(ruleset).name}.{name}")
