"""A poison or disease as data (D22)."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import models

from campaign.forms.bounds import within
from campaign.lines import Secret, reveals
from campaign.models import Binnable, State
from campaign.words import listing, titled
from health.darkmaster.hero.models.sheet import MOST_LEVEL

KINDS = {"poison": "Poison", "disease": "Disease"}
HOLDS = titled(("stunned", "held", "incapacitated", "hallucinating"))


class Course(State):
    """The parts that an affliction is made of. Times and dice are kept as written: "1d10 minutes"."""

    # An antitoxin names its poison by this, so it survives a rename.
    key = models.CharField(max_length=80)
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=KINDS)
    # None: that of the creature, given at each exposure.
    level = models.IntegerField(null=True, validators=within(0, MOST_LEVEL))
    transmission = models.CharField(max_length=200, blank=True)
    # How long it shows nothing, once caught.
    onset = models.CharField(max_length=40, blank=True, default="")

    wearies = models.BooleanField(default=False)
    dying_time = models.CharField(max_length=40, blank=True)
    # With no `time` it lasts until cured.
    condition = models.CharField(max_length=20, choices=HOLDS, blank=True)
    time = models.CharField(max_length=40, blank=True)
    next_condition = models.CharField(max_length=20, choices=HOLDS, blank=True)
    next_time = models.CharField(max_length=40, blank=True)

    penalty = models.IntegerField(default=0, validators=within(0, 500))
    holds_weary = models.BooleanField(default=False)
    holds_exhaustion = models.BooleanField(default=False)
    bars_hp = models.BooleanField(default=False)
    stops_injuries = models.BooleanField(default=False)
    lingers = models.BooleanField(default=False)

    daily_damage = models.CharField(max_length=40, blank=True)
    # Which midnight brings the first daily save; None for no saves. A bout counts it down.
    first_save = models.IntegerField(null=True, validators=within(1, 365))
    pass_cures = models.BooleanField(default=False)
    fail_exhaustion = models.IntegerField(default=0, validators=within(0, 100))
    fail_damage = models.CharField(max_length=40, blank=True)
    fail_condition = models.CharField(max_length=20, choices=HOLDS, blank=True)
    fail_dying_time = models.CharField(max_length=40, blank=True)
    fail_ends_saves = models.BooleanField(default=False)

    # With no `again_time`, a second dose does nothing.
    again_condition = models.CharField(max_length=20, choices=HOLDS, blank=True)
    again_time = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def veil(self, value: object, cover: object = "") -> Secret:
        """Players read `cover` in place of `value`, until the GM makes this known."""
        return self.party.secret(value, cover, f"affliction:{self.key}")

    @property
    def mention(self) -> Secret:
        return self.veil(self.name, f"an unknown {self.kind}")

    @property
    def noun(self) -> Secret:
        """For after "Ann’s"."""
        return self.veil(self.name, f"unknown {self.kind}")

    @property
    def is_understood(self) -> bool:
        """By whoever reads this party."""
        return self.mention.is_open

    @property
    def course(self) -> dict[str, Any]:
        return {
            field.name: getattr(self, field.name) for field in Course._meta.fields if field.name != "position"
        }

    def in_words(self) -> list[str]:
        level = "the creature’s level" if self.level is None else f"level {self.level}"
        sentences = [f"A {self.kind}, saved against at {level}."]
        if self.onset:
            sentences.append(f"It shows nothing for {self.onset}, and then takes hold.")
        sentences += [*self._at_first(), *self._meanwhile()]
        if self.daily_damage:
            sentences.append(f"Each midnight it does {self.daily_damage} damage.")
        if self.first_save:
            sentences += self._saves()
        if self.again_time:
            state = HOLDS.get(self.again_condition, "afflicted")
            sentences.append(
                f"A further dose that takes hold leaves them {state} for {self.again_time} instead."
            )
        return sentences

    def _at_first(self) -> list[str]:
        states = [
            "Weary" * self.wearies,
            f"Dying in {self.dying_time}" * bool(self.dying_time),
            f"{HOLDS[self.condition]} {f'for {self.time}' if self.time else 'until cured'}"
            if self.condition
            else "",
        ]
        sentences = [f"The victim is {listing(filter(None, states))}."] if any(states) else []
        if self.time and not self.condition:
            sentences.append(f"It runs for {self.time}.")
        if self.next_time:
            sentences.append(
                f"Then they are {HOLDS.get(self.next_condition, 'afflicted')} for {self.next_time}."
            )
        return [*sentences, "After that it is gone." if self.time else "It lasts until it is cured."]

    def _meanwhile(self) -> list[str]:
        effects = {
            f"rolls are at −{self.penalty}": self.penalty,
            "Weary cannot be lifted": self.holds_weary,
            "Exhaustion cannot be rested off": self.holds_exhaustion,
            "no HP come back": self.bars_hp,
            "Injuries do not heal": self.stops_injuries,
            "all Injuries count as Lingering": self.lingers,
        }
        held = [effect for effect, holds in effects.items() if holds]
        return [f"While it lasts, {listing(held)}."] if held else []

    def _saves(self) -> list[str]:
        costs = {
            f"adds {self.fail_exhaustion} Exhaustion": self.fail_exhaustion,
            f"does {self.fail_damage} damage": self.fail_damage,
            f"leaves them {HOLDS.get(self.fail_condition)} until cured": self.fail_condition,
            f"starts Dying in {self.fail_dying_time}": self.fail_dying_time,
            "ends these saves": self.fail_ends_saves,
        }
        since = "" if self.first_save == 1 else f", from midnight number {self.first_save} on"
        failure = listing(cost for cost, holds in costs.items() if holds) or "changes nothing"
        success = "cures it" if self.pass_cures else "holds it off for a day"
        return [f"There is a save each midnight{since}: success {success}, and failure {failure}."]


class Affliction(Binnable, Course):
    on_demand = True

    # Players read a `known` one's name and workings. They can seek an antitoxin for one that they have `met`.
    known = models.BooleanField(default=False)
    met = models.BooleanField(default=False)


class Venom(NamedTuple):
    affliction: Affliction
    level: int | None = None
    when: str = "critical"


@reveals("affliction")
def known_keys(campaign_id: int) -> Iterable[str]:
    return Affliction.objects.filter(campaign=campaign_id, known=True).values_list("key", flat=True)
