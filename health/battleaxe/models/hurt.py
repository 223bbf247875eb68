from django.db import models

from campaign.forms.bounds import within
from campaign.models import State
from campaign.refusal import Refusal
from campaign.time.clock import DAY
from campaign.words import listing
from health.battleaxe import columns
from health.battleaxe.columns import KEYS, LIFE, MOST_POINTS
from health.body.anatomy import places_in

HEAVY_BLOW = 3
FIRST_AID_TIME = DAY


class Hurt(State):
    """The wounds that one blow cost and that are still lost, with where they are (B6)."""

    parent, kept_in = "patient", "hurts"

    patient = models.ForeignKey("battleaxe.Patient", models.CASCADE, related_name="+")
    part = models.CharField(max_length=80, blank=True)
    wound = models.IntegerField(default=0, validators=within(0, MOST_POINTS))
    life = models.IntegerField(default=0, validators=within(0, MOST_POINTS))
    # B12: whether the blow cost any Life, and the rounds in which first aid can still be tried.
    grave = models.BooleanField(default=False)
    aid_left = models.BigIntegerField(default=0)
    rested = models.BooleanField(default=False)
    # B20: it has had Life back, and waits for the last lost Life point to return.
    may_scar = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.part or "hurt"

    @property
    def points(self) -> str:
        return listing(map(str, columns.listed([0, 0, 0, 0, self.wound, self.life])))

    @property
    def is_open(self) -> bool:
        return bool(self.wound or self.life)

    @property
    def still_counts(self) -> bool:
        return bool(self.is_open or self.aid_left or self.may_scar)

    @property
    def can_be_rested(self) -> bool:
        return bool(self.part) and all(place.part.limb for place in places_in(self.part))

    def set_rested(self, rested: bool) -> None:
        """B19."""
        if rested and not self.part:
            raise Refusal("Say which part is hurt, to rest it.", "part")
        if rested and not self.can_be_rested:
            raise Refusal("No sling can spare the head or trunk: only full rest does.", "rested")
        self.rested = rested

    def mend(self, column: int, points: int) -> int:
        """Returns how many of `points` it could use."""
        used: int = min(points, getattr(self, KEYS[column]))
        setattr(self, KEYS[column], getattr(self, KEYS[column]) - used)
        self.may_scar |= column == LIFE and used > 0
        return used
