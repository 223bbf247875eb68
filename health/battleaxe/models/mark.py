from django.db import models

from campaign.forms.bounds import within
from campaign.models import State


class BodyMark(State):
    """B20: a scar or a missing part. It never heals, and changes no figure."""

    parent, kept_in = "patient", "marks"

    patient = models.ForeignKey("battleaxe.Patient", models.CASCADE, related_name="+")
    part = models.CharField(max_length=80)
    words = models.CharField(max_length=120, blank=True)
    at = models.BigIntegerField(default=0, validators=within(0))
    missing = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.part}, {'missing' if self.missing else 'scarred'}"

    @property
    def is_offered(self) -> bool:
        """A scar is only on offer until its player gives it words."""
        return not (self.words or self.missing)
