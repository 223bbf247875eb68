from django.db import models

from campaign.forms.bounds import within
from campaign.models import State


class Wound(State):
    """D11: one untreated source of Bleeding."""

    parent, kept_in = "patient", "wounds"

    patient = models.ForeignKey("darkmaster.Patient", models.CASCADE, related_name="+")
    rate = models.IntegerField(validators=within(1))
    stanched = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Bleeding {self.rate}{', stanched' if self.stanched else ''}"
