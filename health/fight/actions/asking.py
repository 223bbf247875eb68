"""The GM asks for a roll, and each player answers."""

from collections.abc import Mapping

from django import forms

from campaign.dice import Dice, Roll
from campaign.forms.fields import PickMany, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import Refusal
from characters.models import Character
from health.models import AskedRoll

MOST_OPEN = 5

ASKS = LineKind("asks", "The GM asks {asked:and} for {label}.")
PUT_AWAY = LineKind("asking_ends", "The rolls for {label} are put away.", secret=True)
CANNOT_ROLL = LineKind("cannot_roll", "{who} is {state}, and makes no roll.", plain=True)


class Ask(Action):
    slug = "ask_roll"
    title = "Ask for a roll"
    button = "Ask"
    gm_only = True

    skill = forms.ChoiceField(label="Skill or save")
    who = PickMany(label="Who")
    secret = flag("In secret", "The players are not asked: you roll for them, and only you see it.")

    def skills(self) -> Mapping[str, str]:
        """What can be asked for, by key. The form starts on the first."""
        raise NotImplementedError

    def terms(self) -> tuple[int, str]:
        """The difficulty that was filled in, and its words if it is worth any."""
        raise NotImplementedError

    def prepare(self) -> None:
        self.party.all(AskedRoll)
        self.options("skill", self.skills())
        self.present = [one for one in self.mine if self.is_bound or not (one.dead or one.waits)]
        self.offer("who", self.present)
        self.initial["who"] = [one for one in self.present if not (one.foe or one.hidden or one.apart)]
        self.order_fields([name for name in self.fields if name not in ("who", "secret")])

    def obstacle(self) -> str:
        return "" if self.present else "Nobody is here to roll."

    def perform(self, dice: Dice) -> None:
        data, rows = self.cleaned_data, self.party.all(AskedRoll)
        batch = max((row.batch for row in rows), default=0) + 1
        if len(AskedRoll.put_away_answered(self.party)) >= MOST_OPEN:
            raise Refusal(f"{MOST_OPEN} rolls are still awaited. Put one away first.")
        difficulty, words = self.terms()
        label = self.skills()[data["skill"]] + f" ({words})" * bool(words)
        asking = {"batch": batch, "difficulty": difficulty, "label": label}
        for one in data["who"]:
            self.party.add(AskedRoll(character=one, skill=data["skill"], secret=data["secret"], **asking))
        openly = [one for one in data["who"] if not (data["secret"] or one.hidden or one.foe)]
        if openly:
            self.party.log.tell(ASKS, asked=openly, label=label)
        if others := [one for one in data["who"] if not any(one is other for other in openly)]:
            self.party.log.tell(ASKS, asked=others, label=label, secret=True)


class Answer(MayBeSecret):
    slug = "answer"
    title = "The GM asks for a roll"
    button = "Roll"
    rolls = True

    secret = None  # type: ignore[assignment]
    roll = PickMany(label="Which")

    def prepare(self) -> None:
        mine = {id(one) for one in self.mine}
        rows = [row for row in self.party.all(AskedRoll) if id(row.character) in mine and not row.result]
        self.awaited = [row for row in rows if self.member.is_gm or not row.secret]
        self.offer("roll", self.awaited)
        self.fields["roll"].error_messages["invalid_choice"] = "That roll is no longer awaited."

    def obstacle(self) -> str:
        return "" if self.awaited else "No roll is awaited."

    @property
    def is_secret(self) -> bool:
        return any(row.secret for row in self.cleaned_data["roll"])

    def is_save(self, skill: str) -> bool:
        """Whether even the helpless roll it."""
        raise NotImplementedError

    def make(self, character: Character, asked: AskedRoll, dice: Dice) -> Roll:
        raise NotImplementedError

    def perform(self, dice: Dice) -> None:
        for asked in self.cleaned_data["roll"]:
            character = asked.character
            if (state := character.patient.helpless) and (character.dead or not self.is_save(asked.skill)):
                asked.result = f"No roll: {state}"
                character.tell(CANNOT_ROLL, state=state)
            else:
                asked.answer(self.make(character, asked, dice))

    @property
    def subjects(self) -> set[str]:
        return super().subjects | {row.character.subject for row in self.cleaned_data["roll"]}


@register
class PutAway(Action):
    slug = "put_away"
    title = button = "Put the rolls away"
    gm_only = is_slight = True

    def prepare(self) -> None:
        self.fixed("roll", self.party.all(AskedRoll))

    def perform(self, dice: Dice) -> None:
        rows, asked = self.party.all(AskedRoll), self.cleaned_data["roll"]
        rows[:] = [row for row in rows if row.batch != asked.batch]
        self.party.log.tell(PUT_AWAY, label=asked.label)
