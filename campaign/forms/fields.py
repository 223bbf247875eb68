"""Form fields that read figures as people type them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.dice import Formula, RolledTime
from campaign.forms.bounds import bounds_of
from campaign.time.clock import read_span, spell
from campaign.words import figure, tidy

MOST_FACES = 400


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Typed(forms.CharField):
    """Text that `read` turns into a value, or refuses with a ValueError."""

    longest = 100
    default_error_messages = {
        "required": "Fill this in.",
        "null_characters_not_allowed": "This holds an invisible character (NUL). Type it afresh.",
    }

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def to_python(self, value: Any) -> Any:
        text = super().to_python(value)
        if not text:
            return None
        if len(text) > self.longest:
            raise forms.ValidationError(f"That is too long: use at most {self.longest} characters.")
        try:
            return self.read(tidy(text))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            # Django passes a hidden initial value already read, and any other as it was set.
            was = initial if isinstance(initial, int | list) else self.to_python(initial)
            return was != self.to_python(data)
        except forms.ValidationError:
            return True

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off"}


class Number(Typed):
    """A whole number. With `either_sign`, "-20" and "20" are both 20, as penalties are written."""

    default_error_messages = {"required": "Enter a number."}

    def __init__(self, least: int, most: int, *, either_sign: bool = False, **options: Any) -> None:
        self.least, self.most, self.either_sign = least, most, either_sign
        super().__init__(**options)

    @classmethod
    def of(cls, model: Any, name: str, **options: Any) -> "Number":
        """Within the bounds of that model field."""
        return cls(*bounds_of(model, name), **options)

    def read(self, text: str) -> int:
        if not re.fullmatch(r"([+-] ?)?(\d+|[1-9]\d{0,2}([, ]\d{3})+)", text):
            raise ValueError("Enter a whole number, such as 12.")
        number = int(re.sub("[, ]", "", text))
        number = abs(number) if self.either_sign else number
        if not self.least <= number <= self.most:
            raise ValueError(f"Enter a number from {figure(self.least)} to {figure(self.most)}.")
        return number

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad has no minus key.
        pad = {"inputmode": "numeric"} if self.least >= 0 else {}
        return super().widget_attrs(widget) | {"class": "number"} | pad


class Span(Typed):
    """A length of game time, in rounds. A bare number is refused unless `bare_unit` is given."""

    def __init__(self, *, bare_unit: str = "", **options: Any) -> None:
        self.bare_unit = bare_unit
        super().__init__(**options)

    def read(self, text: str) -> int:
        return read_span(text, self.bare_unit)

    def prepare_value(self, value: Any) -> Any:
        return (spell(value) if value else "") if isinstance(value, int) else value


class DiceFormula(Typed):
    def read(self, text: str) -> str:
        return str(Formula.read(text))


class RolledSpan(Typed):
    def read(self, text: str) -> str:
        return str(RolledTime.read(text))


class Faces(Typed):
    longest = 5 * MOST_FACES

    def read(self, text: str) -> list[int]:
        words = re.findall(r"[^\s,;+]+", text)
        if not words or not all(word.isdecimal() for word in words):
            raise ValueError("Type the faces in the order rolled, such as 7 2.")
        faces = [100 if word == "00" else int(word) for word in words]
        if not all(1 <= face <= 100 for face in faces):
            raise ValueError("A die shows 1 to 100. Type 10 for the 0 of a d10, and 100 for 00.")
        return faces


class Name(forms.CharField):
    """One line of text, with runs of white space made single."""

    default_error_messages = Typed.default_error_messages

    def __init__(self, *, max_length: int = 80, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.widget.attrs["autocomplete"] = "off"

    @classmethod
    def of(cls, model: Any, name: str, **options: Any) -> "Name":
        """As long as that model field allows, and required unless that may be blank."""
        column = model._meta.get_field(name)
        return cls(max_length=column.max_length, **{"required": not column.blank} | options)

    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        # A name of nothing but zero-width characters could be neither read nor tapped.
        return text if "\0" in text or any(c.isprintable() and c != " " for c in text) else ""


class Suggesting(forms.TextInput):
    """Free text, with a list to choose from."""

    template_name = "forms/suggesting.html"
    suggestions: Iterable[str] = ()

    def get_context(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context(*args, **kwargs)
        attrs = context["widget"]["attrs"]
        attrs["list"] = f"{attrs.get('id')}_list"
        return context | {"suggestions": self.suggestions}


class Chips(forms.RadioSelect):
    template_name = "forms/chips.html"


class ManyChips(forms.CheckboxSelectMultiple):
    template_name = "forms/chips.html"


class QuickSelect(forms.Select):
    """Django draws each option with two templates, which is too slow for a dozen lists of every place."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        rows = ((key, " selected" * (key in chosen), label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class Pick(forms.ChoiceField):
    """One of the party's loaded rows, so that rules get the very object that will be saved."""

    widget: Any = QuickSelect
    default_error_messages = {"invalid_choice": "That is no longer there, or is not yours to choose."}

    def __init__(self, *, blank: str = "—", **options: Any) -> None:
        super().__init__(**options)
        self.blank = blank
        # A browser would choose the first row of a required one by itself.
        self.starts_blank = False
        self.rows: dict[str, Any] = {}

    def offer(self, rows: Iterable[Any], label: Callable[[Any], str] = str) -> None:
        self.rows = {row.ref: row for row in rows}
        has_blank = self.starts_blank or not (self.required or self.widget.allow_multiple_selected)
        blank = [("", self.blank)] * has_blank
        self.choices = [*blank, *((ref, label(row)) for ref, row in self.rows.items())]

    def prepare_value(self, value: Any) -> Any:
        return getattr(value, "ref", value)

    def clean(self, value: Any) -> Any:
        return self.rows.get(super().clean(value))


class PickMany(Pick, forms.MultipleChoiceField):
    """Several loaded rows, in the order offered."""

    widget = ManyChips
    default_error_messages = {"required": "Choose at least one.", **Pick.default_error_messages}

    def prepare_value(self, value: Any) -> Any:
        return [getattr(row, "ref", row) for row in value] if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        refs = forms.MultipleChoiceField.clean(self, value)
        return [row for ref, row in self.rows.items() if ref in refs]


def flag(label: str, help_text: str = "", **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, **options)
