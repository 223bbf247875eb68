"""Spans outside a fight, and giving up one that stopped early."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.dice import Dice
from campaign.forms.fields import Chips
from campaign.lines import LineKind, Phrase
from campaign.models import Event
from campaign.play.action import Action, register
from campaign.play.brevity import briefly
from campaign.play.party import Party
from campaign.play.saving import Change
from campaign.refusal import Refusal
from campaign.time.clock import DAY, Activity
from characters.models import Character
from health.actions.passing import Passing
from health.models import AskedRoll, Unfinished

# The slug of Rest.
REST = "rest"

DOING = LineKind("doing", "{resting:?rest|{activity:activity}} ({scene:scene})")
OWN_ACTIVITY = LineKind("own_activity", "For {who}: {activity:activity}.")
GIVEN_UP = LineKind("given_up", "The {span} is given up, {short_by}.")


def doing(activity: str, scene: str) -> Phrase:
    return DOING(resting=activity == Activity.REST, activity=activity, scene=scene)


class Downtime(Passing):
    """A span outside a fight. Anyone may spend it otherwise than the party, and it can be taken up again."""

    # The field that says how long it lasts.
    length_field = "time"
    # The same day comes again and again, so even a short one says each thing once.
    repeats_itself = False

    @classmethod
    def refill(cls, data: QueryDict, event: Event, party: Party) -> None:
        """Go on passes whatever is left of the span, which a correction may have changed."""
        ended = [one.before for one in map(Change._make, event.changes) if one.table is Unfinished]
        was: dict[str, str] = next((row["filled"] for row in ended if row and row["action"] == cls.slug), {})
        if not was or data.get(cls.length_field) != was[cls.length_field]:
            return
        left = next((one for one in party.all(Unfinished) if one.action == cls.slug), None)
        if not left:
            raise Refusal(f"Nothing is left of the {cls.slug} to go on with.")
        for name, value in left.filled.items():
            if data.get(name, "") == was.get(name):
                data[name] = value

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A player may change their plan while this form is open.
        for field in self.own_activities():
            field.field.show_hidden_initial = True

    def prepare(self) -> None:
        for character in self.mine:
            if not (character.dead or character.waits or character.apart):
                self.fields[f"activity_{character.ref}"] = forms.ChoiceField(
                    label=character.name,
                    choices=[("", "As the party"), *Activity.choices],
                    required=False,
                    initial=self.planned(character),
                )

    def planned(self, character: Character) -> str:
        return character.activity

    def keep_plan(self, character: Character, activity: str) -> None:
        character.activity = activity

    def meanings(self) -> str:
        meanings = self.party.campaign.ruleset.activities
        return " ".join(f"{name}: {meanings[key]}." for key, name in Activity.choices)

    def own_activities(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("activity_")]

    def own_activity(self, character: Character) -> str:
        name = f"activity_{character.ref}"
        # Going by what was posted, a replay does not depend on who plays whom by then.
        is_theirs = self.member.is_gm or (name in self.fields and name in self.asked)
        chosen = self.cleaned_data.get(name, "")
        is_changed = is_theirs and chosen != self.asked.get(f"initial-{name}")
        return chosen if is_changed else self.planned(character)

    def finish(self, usual: str, left: int, filled: dict[str, str]) -> None:
        """Tell who did other than `usual`. If time is `left`, keep the form that would pass it."""
        for character in self.party.characters:
            if character.apart or character.waits or character.dead:
                continue
            own = self.own_activity(character)
            if own not in ("", usual):
                character.tell(OWN_ACTIVITY, activity=own)
            # A span that stopped early will be taken up again, so its plans stand.
            self.keep_plan(character, own if left else "")
        # Only the first lines of a long entry show: the headline, then why it stopped, and foes last.
        headline, *lines = self.party.log.lines
        lines = briefly(lines, self.repeats_itself)
        lines.sort(key=lambda one: (one.rule != "T6", bool(one.character and one.character.foe), one.at))
        if self.party.now - headline.at >= DAY:
            headline.story = "days"
        if self.party.now // DAY > headline.at // DAY:
            self.party.all(AskedRoll).clear()
        self.party.log.lines[:] = [headline, *lines]
        # A journey waits through a night's rest. A rest that was not taken up is over.
        unfinished = self.party.all(Unfinished)
        unfinished[:] = [one for one in unfinished if one.action not in (REST, self.slug)]
        if left:
            self.party.add(Unfinished(action=self.slug, short_by=str(self.short_by(left)), filled=filled))


@register
class GiveUp(Action):
    slug = "give_up"
    title = button = "Leave it unfinished"
    gm_only = True

    def prepare(self) -> None:
        # By kind: each time it stops, what is left of it is a new row.
        self.fields["what"] = forms.ChoiceField(widget=Chips)
        self.options("what", {one.action: one.action.title() for one in self.party.all(Unfinished)})

    def obstacle(self) -> str:
        return "" if self.party.all(Unfinished) else "Nothing is unfinished."

    def perform(self, dice: Dice) -> None:
        unfinished = self.party.all(Unfinished)
        span = next(one for one in unfinished if one.action == self.cleaned_data["what"])
        unfinished.remove(span)
        for character in self.party.characters if span.action != REST else ():
            character.on_the_road = ""
        self.party.log.tell(GIVEN_UP, span=span.action, short_by=span.short_by)
