"""An action is a form and a `perform` method. The pipeline gives it the rest."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django import forms
from django.conf import settings
from django.http import Http404, QueryDict

from campaign.dice import Dice, ServerDice, TypedDice
from campaign.dice.rerolls import Payment
from campaign.forms.fields import Faces, Pick
from campaign.models import Event, Member, State
from campaign.models.event import ROUTINE
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.words import figure

if TYPE_CHECKING:
    from characters.models import Character


class Action(forms.Form):
    slug: ClassVar[str]
    title = ""
    button = "Save"
    # A sentence above the fields, and the rule that the dialog links to.
    intro = ""
    rule = ""
    template = "campaign/action_fields.html"
    # A long form opens as a page, not as a dialog.
    full_page: ClassVar[bool] = False

    gm_only: ClassVar[bool] = False
    # A player's form lacks these, so posting them changes nothing.
    gm_fields: ClassVar[tuple[str, ...]] = ()
    # Fields that stay folded away until wanted.
    more_fields: ClassVar[tuple[str, ...]] = ()

    rolls: ClassVar[bool] = False
    moves_time: ClassVar[bool] = False
    # Ask before an entry that would start Dying or kill.
    asks_first: ClassVar[bool] = False
    # Too frequent and slight for the Table's short list of latest events.
    is_slight: ClassVar[bool] = False
    # Ordinary play, in which the rules decide every figure, so a GM need not look it over.
    is_routine: ClassVar[bool] = False
    # Its party holds what is in the bin too.
    with_bin: ClassVar[bool] = False
    # Fields carry the value that they were drawn with, so that `edits` spares others' changes.
    is_edit: ClassVar[bool] = False

    # For rolls made again. They come from the event that is replayed, and never from a post.
    paid: Sequence[Payment] = ()

    def __init__(
        self,
        party: Party,
        member: Member,
        data: QueryDict | None = None,
        *,
        asked: QueryDict | None = None,
        choice: str = "",
        replaying: bool = False,
    ) -> None:
        """`asked` is the query of the link that opened the form; `choice` is an offer taken up."""
        super().__init__(data, auto_id="do_%s", label_suffix="", use_required_attribute=False)
        self.party, self.member, self.choice, self.replaying = party, member, choice, replaying
        self.asked = data if data is not None else asked or QueryDict()
        self.prepare()
        self.rule = party.campaign.ruleset.renumbered.get(self.rule, self.rule)
        if self.rolls and (member.is_gm or replaying or party.campaign.rule("players_type_dice")):
            self.fields["dice"] = Faces(
                label="Faces of real dice",
                required=False,
                help_text="Every die in the order rolled, with spaces between. Empty: the server rolls.",
            )
        for name in () if member.is_gm else self.gm_fields:
            self.fields.pop(name, None)
        for name, field in self.fields.items():
            field.show_hidden_initial = self.is_edit and not field.widget.is_hidden
            if data is None and name in self.asked:
                self.initial[name] = field.widget.value_from_datadict(self.asked, {}, name)

    @classmethod
    def opened_by(cls, member: Member, data: QueryDict | None = None, **options: Any) -> Self:
        """The form, on a party that is freshly loaded from the member's campaign."""
        return cls(Party.of(member, with_bin=cls.with_bin), member, data, **options)

    @classmethod
    def allows(cls, member: Member) -> bool:
        return member.is_gm or not (cls.gm_only or (cls.moves_time and not member.moves_clock))

    @classmethod
    def refill(cls, data: QueryDict, event: Event, party: Party) -> None:
        """Before `event` is played again, renew what in its `data` came from the game and not from a user."""

    def prepare(self) -> None:
        """Offer choices and set initial values, from `self.party`."""

    def obstacle(self) -> str:
        """Why the action is not possible now, if that is plain before anything is filled in.

        Its dialog then says so instead of asking, and a post or a replay is refused with the same words.
        """
        return ""

    def way_out(self) -> tuple[str, str] | None:
        """The slug and label of an action that would clear the obstacle."""
        return None

    def alternatives(self) -> list[tuple[str, str]]:
        """Other ways to the same end, each a label and an address."""
        return []

    def perform(self, dice: Dice) -> None:
        """Call the rules with `self.cleaned_data`. Reach rows only through it and `self.party`."""
        raise NotImplementedError

    def next_page(self) -> str:
        """Where to go once it is done, if not back."""
        return ""

    def run(self, dice: Dice) -> None:
        dice.paid = self.paid
        for character in self.party.characters:
            character.patient.watch()
        self.perform(dice)
        for character in self.party.characters:
            character.patient.settle()
        dice.finish()

    def rehearse(self, dice: Dice, whole: bool = True) -> Party:
        """Run this valid form on a fork, and return the fork."""
        double = copy.copy(self)
        double.party = fork = self.party.fork(whole)
        double.cleaned_data = {name: fork.twin(value) for name, value in self.cleaned_data.items()}
        double.run(dice)
        return fork

    def chosen_dice(self) -> Dice:
        faces = self.cleaned_data.get("dice")
        return TypedDice(faces, self.member.is_gm) if faces else ServerDice()

    @property
    def visible(self) -> list["Character"]:
        return self.party.characters if self.replaying else self.party.visible_to(self.member)

    @property
    def readable(self) -> list["Character"]:
        """Those whose sheets and packs the member may read."""
        return [one for one in self.visible if self.member.is_gm or not one.foe]

    @property
    def mine(self) -> list["Character"]:
        return [one for one in self.visible if self.replaying or one.is_run_by(self.member)]

    def offer(self, name: str, rows: Iterable[Any], label: Callable[[Any], str] = str) -> None:
        """Fill a `Pick` field. A required one starts on its first row."""
        field = self.fields[name]
        assert isinstance(field, Pick)
        field.offer(rows, label)
        if field.required and field.rows and not field.widget.allow_multiple_selected:
            self.initial.setdefault(name, next(iter(field.rows)))

    def options(self, name: str, choices: Mapping[str, str]) -> None:
        """Fill a plain choice field. It starts on its first choice."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())
        self.initial.setdefault(name, next(iter(choices), ""))

    def fixed(self, name: str, rows: Iterable[Any]) -> Any:
        """The one row that the form is about, named by the link that opened it."""
        field = self.fields[name] = Pick(widget=forms.HiddenInput)
        field.offer(rows)
        if self.asked.get(name) not in field.rows:
            raise Http404
        return field.rows[str(self.asked[name])]

    @property
    def edits(self) -> dict[str, Any]:
        """The values that the user changed."""
        shown = [name for name in self.changed_data if self.fields[name].show_hidden_initial]
        return {name: self.cleaned_data[name] for name in shown}

    def require_edits(self) -> dict[str, Any]:
        if not (edits := self.edits):
            raise Refusal("Nothing was changed.")
        return edits

    def summary(self, edits: Mapping[str, Any]) -> str:
        """What was changed, such as "Body 60 → 70; Level 1 → 2"."""
        was = {name: self.in_words(name, self[name].initial) for name in edits}
        return "; ".join(f"{self[n].label} {was[n]} → {self.in_words(n, new)}" for n, new in edits.items())

    def in_words(self, name: str, value: Any) -> str:
        """A field's value as the chronicle tells it."""
        field = self.fields[name]
        if isinstance(value, bool):
            return "on" if value else "off"
        if value is None or value == "":
            return "none"
        shown = str(field.prepare_value(value))
        choices = {str(key): str(label) for key, label in getattr(field, "choices", [])}
        return choices.get(shown, figure(value) if type(value) is int and shown == str(value) else shown)

    @property
    def inputs(self) -> dict[str, list[str]]:
        """What was posted for this form's own fields, for playing it again."""
        names = [prefix + name for name in self.fields if name != "dice" for prefix in ("", "initial-")]
        posted = {name: self.asked.getlist(name) for name in names if name in self.asked}
        # PostgreSQL's JSON cannot hold a NUL, and no validator sees the hidden initial values.
        return {name: [value.replace("\0", "") for value in values] for name, values in posted.items()}

    @property
    def named_rows(self) -> list[State]:
        values = [value if isinstance(value, list) else [value] for value in self.cleaned_data.values()]
        return [row for rows in values for row in rows if isinstance(row, State)]

    @property
    def subjects(self) -> set[str]:
        """What the form named, which the action has read even if it changed nothing there."""
        return {row.subject for row in self.named_rows}

    def show_refusal(self, refusal: Refusal) -> None:
        """Beside the field that it names, or above the form if that field is not on show."""
        is_shown = refusal.field in [field.name for field in self.visible_fields()]
        self.add_error(refusal.field if is_shown else None, str(refusal))

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in (*self.more_fields, "dice")]

    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.more_fields if name in self.fields]


ActionType = TypeVar("ActionType", bound=type[Action])
ACTIONS: dict[tuple[str, str], type[Action]] = {}


def register(kind: ActionType) -> ActionType:
    """An action in a ruleset's app is that ruleset's alone. Any other serves them all."""
    app = next((one for one in settings.RULESETS if kind.__module__.startswith(f"{one}.")), "")
    ACTIONS[app.rpartition(".")[2], kind.slug] = kind
    actions_of.cache_clear()
    if kind.is_routine:
        ROUTINE.add(kind.slug)
    return kind


@cache
def actions_of(ruleset: str) -> Mapping[str, type[Action]]:
    shared = {slug: kind for (app, slug), kind in ACTIONS.items() if not app}
    return shared | {slug: kind for (app, slug), kind in ACTIONS.items() if app == ruleset}
