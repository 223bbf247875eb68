"""Going on, giving up, and what each does on the march."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Number
from campaign.play.action import register
from characters.forms import AboutCharacter
from health.road import lines
from health.road.forms import OnTheWay, SearchChoices, Travelling
from health.road.models.travel import MOST_DAYS, Travel
from health.road.models.traveller import travellers


@register
class GoOn(OnTheWay, Travelling):
    slug = "go_on"
    title = button = "Go on"

    days = Number(
        1, MOST_DAYS, label="How many days", required=False, help_text="Empty: until something happens."
    )
    pace = forms.ChoiceField(choices={"": "As before", "full": "Full", "slow": "Slow"}, required=False)

    def prepare(self) -> None:
        super().prepare()
        if not any(one.HAS_SLOW_PACE for one in travellers(self.party)):
            del self.fields["pace"]

    def perform(self, dice: Dice) -> None:
        travel = self.travel
        if pace := self.cleaned_data.get("pace"):
            travel.slow = pace == "slow"
        self.go(travel, dice, self.cleaned_data["days"] or MOST_DAYS)


@register
class EndTravel(OnTheWay):
    slug = "end_travel"
    title = button = "Give up the way"
    intro = "The party stays where it is."
    gm_only = True

    def perform(self, dice: Dice) -> None:
        travel = self.travel
        self.party.all(Travel).remove(travel)
        self.party.log.tell(lines.GIVEN_UP, km=travel.left, to=travel.destination)


@register
class OnTheMarch(OnTheWay, SearchChoices, AboutCharacter):
    slug = "on_the_march"
    is_routine = True
    intro = "A day on which anyone searches takes the party half as far."
    rule = "R7"

    def prepare(self) -> None:
        super().prepare()
        self.title = f"What does {self.who} do on the march?"
        self.add_search_fields(self.who, self.under_way)

    def perform(self, dice: Dice) -> None:
        self.who.require_alive()
        searcher = self.choose_search(self.who, self.travel)
        self.who.tell(lines.WILL_DO, doing=searcher.doing if searcher else "just walk")
