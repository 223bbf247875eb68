"""The values that an import accepts. A checksum only tells accidents; these keep pages from failing."""

import math
import re
from collections.abc import Callable, Container, Mapping
from datetime import date, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.time.clock import NEVER

Rule = Callable[[Any], bool]

# Half of what a column holds, which leaves play room to add to it.
MOST_INTEGER = 2**30
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def between(least: int, most: int = MOST_INTEGER) -> Rule:
    return lambda value: type(value) is int and least <= value <= most


def among(*allowed: Container[str]) -> Rule:
    return lambda value: type(value) is str and any(value in some for some in allowed)


def text(longest: int | None = None) -> Rule:
    return lambda value: (
        type(value) is str and len(value) <= (longest or len(value)) and not UNSTORABLE.search(value)
    )


def is_flag(value: Any) -> bool:
    return type(value) is bool


def is_plain(value: Any, depth: int = 20) -> bool:
    """Any JSON that both databases can store."""
    if type(value) in (dict, list):
        parts = [*value, *value.values()] if type(value) is dict else value
        return depth > 0 and all(is_plain(part, depth - 1) for part in parts)
    return text()(value) if type(value) is str else type(value) is not float or math.isfinite(value)


def or_null(rule: Rule) -> Rule:
    return lambda value: value is None or rule(value)


def list_of(rule: Rule, most: int = MOST_INTEGER) -> Rule:
    return lambda value: type(value) is list and len(value) <= most and all(map(rule, value))


def tuple_of(*rules: Rule) -> Rule:
    return lambda value: (
        type(value) is list
        and len(value) == len(rules)
        and all(rule(item) for rule, item in zip(rules, value, strict=True))
    )


def keyed(key: Rule, rule: Rule) -> Rule:
    return lambda value: type(value) is dict and all(key(k) and rule(v) for k, v in value.items())


def some_of(rules: Mapping[str, Rule]) -> Rule:
    """An object with any of these keys, and no other."""
    return lambda value: type(value) is dict and all(k in rules and rules[k](v) for k, v in value.items())


def accepted_by(read: Callable[[Any], Any]) -> Rule:
    """Whatever `read` takes without complaint, and the empty text."""

    def is_readable(value: Any) -> bool:
        try:
            if value != "":
                read(value)
        except (ValueError, ValidationError):
            return False
        return True

    return is_readable


def is_day(value: Any) -> bool:
    return (
        text(10)(value) and len(value) == 10 and "W" not in value and accepted_by(date.fromisoformat)(value)
    )


def is_moment(value: Any) -> bool:
    written = text(40)(value) and re.fullmatch(r"2\d{3}-\d\d-\d\dT[\d:.]+\+00:00", value)
    return bool(written) and accepted_by(datetime.fromisoformat)(value)


def may_be_absent(field: models.Field) -> bool:
    """From an export that is older than the field. It then takes its default."""
    return field.has_default() or field.null or (field.blank and field.empty_strings_allowed)


def rule_for(field: models.Field) -> Rule:
    """What the field's own definition asks, with its validators."""
    is_of_type, is_valid = _type_rule(field), accepted_by(field.run_validators)
    return lambda value: is_of_type(value) and is_valid(value)


def _type_rule(field: models.Field) -> Rule:
    if field.choices:
        keys = [key for key, _ in field.flatchoices] + [""] * field.blank
        return lambda value: any(type(value) is not bool and value == key for key in keys)
    rules: dict[str, Rule] = {
        "BooleanField": is_flag,
        "IntegerField": between(-MOST_INTEGER),
        "BigIntegerField": between(-NEVER, NEVER),
        "PositiveIntegerField": between(0),
        "SmallIntegerField": between(-(2**14), 2**14),
        "PositiveSmallIntegerField": between(0, 2**14),
        "FloatField": lambda value: type(value) in (int, float) and abs(value) <= NEVER,
        "CharField": text(field.max_length),
        "SlugField": text(field.max_length),
        "TextField": text(),
        "DateField": is_day,
        "DateTimeField": is_moment,
        "JSONField": is_plain,
    }
    return rules[field.get_internal_type()]
