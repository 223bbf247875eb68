"""A number's bounds stand once, on its model field. Forms and imports read them there."""

from typing import Any

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator


def within(least: int, most: int | None = None) -> list[BaseValidator]:
    """For a field's `validators`. They must allow all that play can store, or its export would not import."""
    return [MinValueValidator(least), *([] if most is None else [MaxValueValidator(most)])]


def bounds_of(model: Any, name: str) -> tuple[int, int]:
    validators = model._meta.get_field(name).validators
    return (
        max(one.limit_value for one in validators if isinstance(one, MinValueValidator)),
        min(one.limit_value for one in validators if isinstance(one, MaxValueValidator)),
    )
