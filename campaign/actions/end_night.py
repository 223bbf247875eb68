from campaign.dice import Dice
from campaign.forms.fields import Name
from campaign.lines import LineKind
from campaign.models.event import END_NIGHT, Event
from campaign.play.action import Action, register

NIGHT_ENDS = LineKind("night_ends", "The night ends{name:?: {name}|.}", story="night")


@register
class EndNight(Action):
    slug = END_NIGHT
    title = button = "End the night"
    intro = "The chronicle is grouped by night, so that whoever was away can catch up. No game time passes."
    gm_only = True

    name = Name(label="A name for this night", required=False, help_text="Such as The ford at Heron Marsh.")

    def prepare(self) -> None:
        played = Event.objects.filter(campaign=self.party.campaign).standing().order_by("-pk")
        self.has_ended = not self.replaying and played.values_list("action", flat=True).first() == END_NIGHT

    def obstacle(self) -> str:
        return "The night has ended, and nothing has happened since." if self.has_ended else ""

    def perform(self, dice: Dice) -> None:
        name = self.cleaned_data["name"]
        self.party.log.tell(NIGHT_ENDS, name=name)
