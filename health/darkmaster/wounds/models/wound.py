from django.db import models

from campaign.forms.bounds import within
from campaign.models import State


class Wound(State):
    """D11: one untreated source of Bleeding."""

    parent, kept_in = "patient", "wounds"

    patient = models.ForeignKey("darkmaster.Patient", models.CASCADE, related_name="+")
    rate = models.IntegerField(validators=within(1))
    # The part of the body, if known.
    name = models.CharField(max_length=80, blank=True, default="")
    stanched = models.BooleanField(default=False)

    def __str__(self) -> str:
        where = f" ({self.name})" if self.name else ""
        return f"Bleeding {self.rate}{where}{', stanched' if self.stanched else ''}"
