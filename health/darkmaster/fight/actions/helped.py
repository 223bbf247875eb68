"""Foraging is a Skill Roll here, so it can be helped (R1)."""

from campaign.play.action import register
from health.darkmaster.forms import Helped
from herbarium.actions import forage


@register
class Forage(Helped, forage.Forage):
    more_fields = ("helpers", *forage.Forage.more_fields)  # type: ignore[assignment]
