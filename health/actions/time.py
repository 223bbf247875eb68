"""The scene, Next round and Rest."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number
from campaign.lines import LineKind, Phrase
from campaign.models import Event
from campaign.play.action import Action, register
from campaign.play.brevity import briefly
from campaign.play.party import Party
from campaign.play.saving import Change
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, Activity, Scene, spell
from characters.models import Character
from health.models import AskedRoll, Fight, Unfinished
from health.outlook.until import UNTIL_FIT, RestTime, everyone_is_fit, resolve
from health.passing_time import Passed, Plan, pass_span

SCENES = [choice for choice in Scene.choices if choice[0] != Scene.FIGHT]

DOING = LineKind("doing", "{resting:?rest|{activity:activity}} ({scene:scene})")
SHORT_BY = LineKind("short_by", "with {left:span} still to go")
BEFORE_FIT = LineKind("before_fit", "before everyone is fit")
TIME_STOPS = LineKind(
    "time_stops", "Time stops here, {short_by:?{short_by}, }so that the table can respond.", rule="T6"
)
FIGHT_ROUNDS = LineKind(
    "fight_rounds", "{time:span} of fighting{until:?, until {until:moment}}.", rule="T4", story="fight"
)
RESTED = LineKind("rested", "{time:span} of {doing}{until:?, until {until:moment}}.", rule="T4", story="time")
OWN_ACTIVITY = LineKind("own_activity", "For {who}: {activity:activity}.")
SCENE_SET = LineKind("scene_set", "The scene is now {scene:scene}.", rule="T3")
GIVEN_UP = LineKind("given_up", "The {span} is given up, {short_by}.")


def set_scene(party: Party, scene: str) -> None:
    Fight.follow(party, scene)
    if party.campaign.scene == Scene.FIGHT != scene:
        for character in party.characters:
            character.in_fight = Activity.STRENUOUS.value
    party.campaign.scene = scene


def doing(activity: str, scene: str) -> Phrase:
    return DOING(resting=activity == Activity.REST, activity=activity, scene=scene)


class Passing(Action):
    rolls = moves_time = True

    def is_over(self) -> bool:
        """Whether what the span waits for has come."""
        return False

    def short_by(self, left: int) -> Phrase:
        return SHORT_BY(left=left)

    def tell_stop(self, left: int) -> None:
        """The same words whatever the cause, which may be the GM's secret."""
        if left:
            self.party.log.tell(TIME_STOPS, short_by=self.short_by(left))

    def pass_and_tell(self, rounds: int, plan: Plan, dice: Dice, kind: LineKind, **values: Any) -> Passed:
        headline = self.party.log.tell(kind, **values)
        passed = pass_span(self.party, rounds, plan, dice, self.member.is_gm, self.is_over)
        headline.fill(time=passed.rounds, until=self.party.now)
        self.tell_stop(0 if self.is_over() else rounds - passed.rounds)
        return passed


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
            AskedRoll.put_away_answered(self.party)
        self.party.log.lines[:] = [headline, *lines]
        # A journey waits through a night's rest. A rest that was not taken up is over.
        unfinished = self.party.all(Unfinished)
        unfinished[:] = [one for one in unfinished if one.action not in (Rest.slug, self.slug)]
        if left:
            self.party.add(Unfinished(action=self.slug, short_by=str(self.short_by(left)), filled=filled))


@register
class SetScene(Action):
    slug = "scene"
    title = "Scene"
    rule = "T3"
    gm_only = True

    scene = forms.ChoiceField(choices=Scene.choices, widget=Chips)

    def prepare(self) -> None:
        self.initial["scene"] = self.party.campaign.scene

    def perform(self, dice: Dice) -> None:
        set_scene(self.party, self.cleaned_data["scene"])
        self.party.log.tell(SCENE_SET, scene=self.party.campaign.scene)


@register
class NextRound(Passing):
    slug = "next_round"
    title = "Fight rounds"
    button = "Pass them"
    rule = "T4"

    count = Number(1, 1000, label="Rounds", initial=1)

    def perform(self, dice: Dice) -> None:
        if not self.member.is_gm and self.party.campaign.scene != Scene.FIGHT:
            raise Refusal("Only the GM starts a fight.")
        set_scene(self.party, Scene.FIGHT.value)
        self.pass_and_tell(self.cleaned_data["count"], lambda one: one.in_fight, dice, FIGHT_ROUNDS)


@register
class Rest(Downtime):
    slug = "rest"
    title = "Rest, or let time pass"
    button = "Pass the time"
    rule = "T4"
    template = "health/rest_fields.html"
    gm_fields = ("scene",)

    time = RestTime(label="How long", initial=8 * HOUR, help_text="Such as 8h, 3 days or until morning.")
    scene = forms.ChoiceField(choices=SCENES, widget=Chips)
    activity = forms.ChoiceField(label="The party is", choices=Activity.choices, initial="rest", widget=Chips)

    def prepare(self) -> None:
        scene = self.party.campaign.scene
        self.initial["scene"] = Scene.SAFE if scene == Scene.FIGHT else scene
        if self.replaying and self.data.get("scene") == Scene.FIGHT:
            # Stored rests may have been spent so, and must still play again.
            self.fields["scene"] = forms.ChoiceField(choices=Scene.choices, widget=Chips)
        self.fields["activity"].help_text = self.meanings()
        super().prepare()

    def obstacle(self) -> str:
        in_fight = self.party.campaign.scene == Scene.FIGHT
        return "The GM must end the fight first." if in_fight and not self.member.is_gm else ""

    def plan(self, character: Character) -> str:
        return self.own_activity(character) or self.cleaned_data["activity"]

    def clean(self) -> None:
        if not self.errors:
            resolve(self.cleaned_data, self.party, self.plan, self.member)

    def is_over(self) -> bool:
        return self.cleaned_data["until_fit"] and everyone_is_fit(self.party)

    def short_by(self, left: int) -> Phrase:
        return BEFORE_FIT() if self.cleaned_data["until_fit"] else super().short_by(left)

    def perform(self, dice: Dice) -> None:
        data, campaign = self.cleaned_data, self.party.campaign
        set_scene(self.party, data.get("scene", campaign.scene))
        activity, scene = data["activity"], campaign.scene
        passed = self.pass_and_tell(data["time"], self.plan, dice, RESTED, doing=doing(activity, scene))
        left = 0 if self.is_over() else data["time"] - passed.rounds
        time = UNTIL_FIT if data["until_fit"] else spell(left)
        self.finish(activity, left, {"time": time, "scene": scene, "activity": activity})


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
        for character in self.party.characters if span.action != Rest.slug else ():
            character.on_the_road = ""
        self.party.log.tell(GIVEN_UP, span=span.action, short_by=span.short_by)
