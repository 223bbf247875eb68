"""Experience, and the levels that it brings (H4)."""

from contextlib import suppress
from functools import cached_property

from campaign.dice import Dice
from campaign.forms.fields import Number, PickMany
from campaign.play.action import Action, register
from campaign.play.pipeline import CONFIRMATIONS
from campaign.refusal import Refusal, objection
from campaign.words import count
from health.darkmaster.forms import AboutPatient
from health.darkmaster.hero import suggestions
from health.darkmaster.hero.forms import Developing
from health.darkmaster.hero.models.sheet import MOST_DRIVE
from health.darkmaster.models import Patient


@register
class Award(Action):
    slug = "award"
    title = "Award XP or Drive"
    button = "Award"
    rule = "H4"
    gm_only = True

    xp = Number(0, 1_000_000, label="XP each", required=False)
    drive = Number(0, 100, label="Drive each", required=False, help_text=f"Drive stops at {MOST_DRIVE}.")
    who = PickMany(label="To")

    def prepare(self) -> None:
        self.heroes = [one for one in self.mine if not one.foe and (self.is_bound or not one.dead)]
        self.offer("who", self.heroes)
        present = [one for one in self.heroes if not (one.waits or one.hidden)]
        self.initial["who"] = [one for one in present if one.owner_id] or present

    def obstacle(self) -> str:
        return "" if self.heroes else "There is nobody to reward yet."

    def perform(self, dice: Dice) -> None:
        xp, drive = self.cleaned_data["xp"], self.cleaned_data["drive"]
        if not (xp or drive):
            raise Refusal("Enter some XP, some Drive or both.", "xp")
        patients = [one.patient for one in self.cleaned_data["who"]]
        # One whose Drive is full is passed over, unless that leaves nothing to award.
        with_room = [one for one in patients if one.drive < MOST_DRIVE]
        for patient in patients if xp else ():
            patient.gain_xp(xp)
        for patient in (with_room if xp else with_room or patients) if drive else ():
            patient.gain_drive(drive)


@register
class LevelUp(Developing, AboutPatient):
    slug = "level_up"
    rule = "H3"
    template = "darkmaster/hero/level_fields.html"
    full_page = True

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        self.title = f"{self.who}: level {patient.level + 1}"
        self.button = f"Take level {patient.level + 1}"
        self.offer_ranks([patient.skill(key) for key in patient.own_skill_keys])

    def obstacle(self) -> str:
        return objection(self.patient.require_next_level)

    @property
    def points(self) -> dict[str, int]:
        return self.patient.development_points

    @cached_property
    def hero(self) -> Patient:
        hero = self.party.fork().twin(self.patient)
        with suppress(Refusal):
            hero.set_level(hero.level + 1)
            hero.develop(self.development)
        return hero

    @property
    def suggested(self) -> str:
        """The address of this form with the points spent."""
        answers = {"who": self.who.ref} | suggestions.ranks(self.patient)
        return self.party.campaign.action_url(self.slug, **answers)

    def perform(self, dice: Dice) -> None:
        self.patient.level_up(self.development)

    def next_page(self) -> str:
        return self.who.get_absolute_url()


def unspent_points(action: Action) -> str:
    if isinstance(action, LevelUp) and (left := action.development.left) > 0:
        return f"{count(left, 'point')} would be lost: points do not keep until the next level."
    return ""


CONFIRMATIONS.append(unspent_points)
