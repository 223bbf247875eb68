"""Resting until something happens, in place of a time."""

from typing import Any

from django import forms

from campaign.forms.fields import Span
from campaign.models import Member
from campaign.play.party import Party
from campaign.time.clock import DAY, LONGEST_SPAN, MORNING
from campaign.words import listing
from health.outlook.dice import BEST, Loaded
from health.outlook.forks import unforeseeable
from health.outlook.prognosis import prognosis_for
from health.outlook.projection import Solo
from health.passing_time import Plan
from health.road.food import company

UNTIL_MORNING, UNTIL_FIT = "until morning", "until everyone is fit"
PHRASES = {"morning": UNTIL_MORNING, "fit": UNTIL_FIT, "everyone is fit": UNTIL_FIT}
# Where dice decide, the rest is given up after twice the luckiest time, and this much more.
PATIENCE = 30 * DAY


class RestTime(Span):
    def read(self, text: str) -> Any:
        return PHRASES.get(text.lower().removeprefix("until ").rstrip(".")) or super().read(text)


def everyone_is_fit(party: Party) -> bool:
    prognosis = prognosis_for(party)
    return all(prognosis.is_fit(one.patient) for one in company(party))


def resolve(data: dict[str, Any], party: Party, plan: Plan, member: Member) -> None:
    """Turn a phrase in a form's `time` into rounds. With `until_fit`, those are only the most it may take."""
    data["until_fit"] = data["time"] == UNTIL_FIT
    if data["time"] == UNTIL_MORNING:
        data["time"] = (MORNING - party.now) % DAY or DAY
    elif data["until_fit"]:
        if unknown := unforeseeable(party, member):
            raise forms.ValidationError({"time": f"{unknown[0]} Give a time."})
        data["time"] = _rounds_until_fit(party, data.get("scene", party.campaign.scene), plan)


def _rounds_until_fit(party: Party, scene: str, plan: Plan) -> int:
    longest, never, reasons = 0, [], []
    for character in company(party):
        dice = Loaded(BEST)
        solo = Solo(character, scene, plan(character))
        hindrances = solo.prognosis.hindrances(solo.patient, solo.activity)
        fit_at = solo.fit_at(dice)
        if fit_at is None:
            never.append(character.name)
            reasons += [f"{character}: {hindrance}." for hindrance in hindrances[:1]]
        else:
            rounds = fit_at - party.now
            longest = max(longest, 2 * rounds + PATIENCE if dice.used else rounds)
    if never:
        sentences = [f"{listing(never)} will never be fit this way.", *reasons, "Give a time."]
        raise forms.ValidationError({"time": " ".join(sentences)})
    if not longest:
        raise forms.ValidationError({"time": "Everyone is fit already."})
    return min(longest, LONGEST_SPAN)
