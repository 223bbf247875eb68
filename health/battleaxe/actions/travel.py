"""Travel at a speed that the GM gives, since the game has no table for it."""

from collections.abc import Sequence

from django import forms

from campaign.forms.fields import Number
from campaign.play.action import Action, register
from health.road.actions import setting_out
from health.road.models.travel import Travel


class TravelFields(Action):
    columns: Sequence[str] = ("speed", "provided")
    shown: Sequence[str] = columns

    speed = Number.of(Travel, "speed", label="Kilometres a day", initial=30, help_text="On any ground.")
    provided = forms.TypedChoiceField(
        label="Rations",
        choices={"True": "Leave as they are", "False": "Count them"},
        coerce=lambda value: value == "True",
        initial=True,
    )


@register
class SetOut(TravelFields, setting_out.SetOut):
    pass


@register
class ChangeTravel(TravelFields, setting_out.ChangeTravel):
    pass
