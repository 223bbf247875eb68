"""Travel with no distance, or a journey: the same day, made of a few pieces, again and again."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, cast

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Number, Span
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.time.clock import DAY, HOUR, OUTSIDE_A_FIGHT, Activity, Scene, read_span, spell, time_of_day
from characters.models import Character
from health.actions.downtime import Downtime, doing
from health.actions.scene import set_scene
from health.passing_time import pass_span
from health.road.models.travel import Travel
from health.road.models.traveller import Traveller

LONGEST_JOURNEY = 366
TIMED_PIECES = ("first", "second", "third")
LAST_PIECE = "last"

PIECE = LineKind("piece", "{time:span} of {doing}")
TRAVELLED = LineKind(
    "travelled",
    "{time:span} on the road{until:?, until {until:moment}}.",
    "Each day: {pieces:and}",
    rule="T5",
    story="time",
    recap="the party spends {time:rough} on the road",
)


class Piece(NamedTuple):
    rounds: int
    activity: str
    scene: str


class Days(Number):
    """A count of days, also as "21 days" or "3 weeks"."""

    def read(self, text: str) -> int:
        if not (text[:1].isdecimal() and text[-1:].isalpha()):
            return super().read(text)
        days, over = divmod(read_span(text), DAY)
        if over:
            raise ValueError("A journey lasts whole days.")
        return super().read(str(days))


def stretches(day: list[Piece], start: int, end: int) -> Iterator[Piece]:
    """The pieces of a repeating `day` that lie between two moments, counted from the journey's start."""
    at = 0
    while at < end:
        for piece in day:
            rounds = min(at + piece.rounds, end) - max(at, start)
            at += piece.rounds
            if rounds > 0:
                yield piece._replace(rounds=rounds)


@register
class Journey(Downtime):
    slug = "journey"
    title = "Travel for some days"
    button = "Set out"
    rule = "T5"
    template = "health/journey_fields.html"
    # Its pieces set the scene.
    gm_only = True
    length_field = "days"
    repeats_itself = True
    # What a day's travel counts as, unless the GM says otherwise.
    travel = Activity.LIGHT

    days = Days(1, LONGEST_JOURNEY, label="How many days")
    done = Span(
        label="Already done today",
        required=False,
        help_text="Clear this to begin with a fresh day.",
    )

    def prepare(self) -> None:
        self.intro = f"Each day runs from {time_of_day(self.party.now)}. To set out later, Rest first."
        if under_way := Travel.of(self.party):
            self.intro += f" This replaces the way that the party is on, with {under_way.left} km to go."
        if any(one.foe for one in self.party.characters):
            self.intro += " The foes come along unless you clear them first."
        if self.asked.get("done"):
            self.intro, self.button = "It goes on from the point in the day at which it stopped.", "Go on"
        for name in (*TIMED_PIECES, LAST_PIECE):
            needed = name in (TIMED_PIECES[0], LAST_PIECE)
            if name != LAST_PIECE:
                self.fields[f"{name}_time"] = Span(label="How long", bare_unit="h", required=needed)
            for part, choices in (("activity", Activity.choices), ("scene", OUTSIDE_A_FIGHT)):
                self.fields[f"{name}_{part}"] = forms.ChoiceField(
                    label=part.title(), choices=choices, required=needed
                )
            self.initial.update({f"{name}_activity": self.travel, f"{name}_scene": Scene.UNSAFE})
        self.initial.update(first_time=8 * HOUR, last_activity=Activity.REST, last_scene=Scene.SAFE)
        super().prepare()

    def pieces(self) -> dict[str, list[forms.BoundField]]:
        names = (*TIMED_PIECES, LAST_PIECE)
        return {name: [field for field in self if field.name.startswith(f"{name}_")] for name in names}

    def has_more_pieces(self) -> bool:
        return any(self[f"{name}_time"].value() for name in TIMED_PIECES[1:])

    def clean(self) -> None:
        data, day, left = self.cleaned_data, [], DAY
        if self.errors:
            return
        for name in [name for name in TIMED_PIECES if data[f"{name}_time"]]:
            day.append(Piece(data[f"{name}_time"], data[f"{name}_activity"], data[f"{name}_scene"]))
            left -= day[-1].rounds
            if left < 0:
                raise forms.ValidationError({f"{name}_time": "Together these take more than a day."})
            if not (day[-1].activity and day[-1].scene):
                raise forms.ValidationError({f"{name}_time": "Say what the party does then, and where."})
        if (data["done"] or 0) >= DAY:
            raise forms.ValidationError({"done": "Give less than a day."})
        data["day"] = day + [Piece(left, data["last_activity"], data["last_scene"])] * bool(left)

    def planned(self, character: Character) -> str:
        return character.activity or character.on_the_road

    def keep_plan(self, character: Character, activity: str) -> None:
        """Apart from the plan for the next span, which may be a Rest by the wayside."""
        character.activity, character.on_the_road = "", activity

    def alternatives(self) -> list[tuple[str, str]]:
        return (
            [] if self.asked.get("done") else [("Go by distance", self.party.campaign.action_url("travel"))]
        )

    def plan(self, piece: Piece, character: Character) -> str:
        """Whoever is carried, or scouts ahead, still rests when the party does."""
        if piece.activity == Activity.REST:
            return piece.activity
        return self.own_activity(character) or piece.activity

    def perform(self, dice: Dice) -> None:
        party, data = self.party, self.cleaned_data
        began, start, end = party.now, data["done"] or 0, data["days"] * DAY
        headline = party.log.tell(TRAVELLED)
        party.all(Travel).clear()
        for character in party.characters:
            if not (character.apart or character.waits or character.dead):
                cast(Traveller, character.patient).set_out()
        for piece in stretches(data["day"], start, end):
            set_scene(party, piece.scene)
            if pass_span(party, piece.rounds, partial(self.plan, piece), dice, by_gm=True).stopped:
                break
        pieces = [PIECE(time=one.rounds, doing=doing(one.activity, one.scene)) for one in data["day"]]
        headline.fill(time=party.now - began, until=party.now, pieces=pieces)
        left = end - start - (party.now - began)
        self.tell_stop(left)
        self.finish(data["first_activity"], left, self._going_on(left))
        # Those who have left the party on the way are not carried on the next journey.
        for character in () if left else party.characters:
            character.on_the_road = ""

    def _going_on(self, left: int) -> dict[str, str]:
        """This form again, filled in for the rounds that are `left`."""
        fields = [field for piece in self.pieces().values() for field in piece]
        filled = {f.name: f.field.prepare_value(self.cleaned_data[f.name]) or "" for f in fields}
        done = -left % DAY
        return filled | {"days": str((left + done) // DAY), "done": spell(done) if done else ""}
