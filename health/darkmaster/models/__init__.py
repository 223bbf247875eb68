"""Each subject has its own models. `Patient` joins their rules."""

from campaign.play.discovery import discover
from health.darkmaster.models.patient import Patient

__all__ = ["Patient"]

discover("health.darkmaster", "models")
