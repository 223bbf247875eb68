"""Correct this: rewind to an action, play it as corrected, and play the later ones with their own dice."""

import copy
import hashlib
import random
from collections import defaultdict
from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from django.db import transaction
from django.http import QueryDict
from django.utils.crypto import salted_hmac

from campaign.dice import Dice, DieNeeded, RecordedDice, ServerDice, TypedDice
from campaign.dice.sources import NoDice
from campaign.fields import Faces, PickMany
from campaign.models import Campaign, Event, Line, Member
from campaign.models.chronicle import CORRECTION, EVERYONE, overlap
from campaign.play.action import Action, actions_of
from campaign.play.differences import Differences
from campaign.play.entries import wording
from campaign.play.party import Party
from campaign.play.pipeline import Invalid, begin, locked, play, record
from campaign.play.replaying import form_of
from campaign.play.saving import Change, reapply
from campaign.play.script import as_posted
from campaign.play.versions import keep, lives_outside_play, rewound
from campaign.refusal import Refusal

# The form shows the faces of an event that rolled no more than this.
MOST_FACES_SHOWN = 30


class Step(NamedTuple):
    """An event that a correction rewrites, or undoes for `reason` if it has no lines `now`."""

    event: Event
    was: list[Line]
    now: list[Line] | None = None
    reason: str = ""

    @property
    def differing(self) -> list[list[Line]]:
        """The lines as they were and as they are now, less those that read the same in both."""
        both = set(wording(self.was)) & set(wording(self.now or []))
        return [[x for x in lines if (x.text, x.sums) not in both] for lines in (self.was, self.now or [])]


class Correction:
    """One attempt at correcting `event`. It is saved only if the GM has seen this very outcome."""

    differences: Differences

    def __init__(self, event: Event, member: Member) -> None:
        self.event, self.member = event, copy.copy(member)
        self.rewritten: list[Step] = []
        self.dropped: list[Step] = []
        self.replayed = 0
        self.saved: Event | None = None
        self._lines: dict[int, list[Line]] = defaultdict(list)
        self._subjects: set[str] = set()
        self._campaign_differs = False
        # Whom the corrected action and the first that no longer fits are about.
        self._blocked: set[str] = set()

    def form(self, data: QueryDict | None = None) -> Action:
        """The action's form against the state before it, filled in as it was unless there is `data`."""
        with transaction.atomic():
            with locked(self.member), self._rewound():
                action = form_of(self.event, self._as_entered() if data is None else data)
                action.is_valid()
            transaction.set_rollback(True)
        return action

    def attempt(self, data: QueryDict) -> None:
        with transaction.atomic():
            with locked(self.member) as campaign:
                self._correction = begin(CORRECTION, self.member, data)
                if self._correction.pk:
                    self.saved = self._correction
                    return
                before = Party(campaign)
                with self._rewound() as events:
                    for line in Line.objects.filter(event__in=events):
                        self._lines[line.event_id].append(line)
                    self._correction.save()
                    edits = self._play_corrected(data)
                    for event in events[1:]:
                        self._play_later(event)
                self.differences = Differences(before, Party(Campaign.objects.get(pk=campaign.pk)))
                if data.get("agreed") == self.fingerprint:
                    self._tell(edits)
                    self.saved = self._correction
            transaction.set_rollback(not self.saved)

    @property
    def fingerprint(self) -> str:
        """Of the outcome. New rows' ids are left out, since a preview may use some up."""
        steps = [
            (step.event.pk, step.event.at, step.event.inputs, wording(step.now or []), step.reason)
            for step in self.rewritten + self.dropped
        ]
        return hashlib.sha256(ascii(steps).encode()).hexdigest()

    @property
    def retold(self) -> list[Step]:
        """The rewritten events that read differently."""
        return [step for step in self.rewritten if any(step.differing)]

    def _rewound(self) -> AbstractContextManager[list[Event]]:
        self.event.refresh_from_db()
        if not self.event.has_record:
            raise Refusal("This was recorded before an import, and can no longer be corrected.")
        if not self.event.stands:
            raise Refusal("This has been undone, so there is nothing to correct.")
        return rewound(self.event)

    def _as_entered(self) -> QueryDict:
        data = as_posted(self.event.inputs)
        if len(self.event.faces) <= MOST_FACES_SHOWN:
            data["dice"] = " ".join(str(value) for _, _, value, _ in self.event.faces)
        return data

    def _dice_for(self, action: Action) -> Dice:
        recorded, typed = self.event.faces, action.cleaned_data.get("dice")
        if typed and typed != [value for _, _, value, _ in recorded]:
            return TypedDice(typed)
        # A die that it newly needs must fall the same way in the preview and when saved.
        seed = salted_hmac(CORRECTION, f"{self.event.pk} {self.event.created}", algorithm="sha256").digest()
        return _own_dice(self.event, action, ServerDice(random.Random(seed)))

    def _play_corrected(self, data: QueryDict) -> str:
        """Returns what was changed in its form, in words."""
        original, action = form_of(self.event, self._as_entered()), form_of(self.event, data)
        if not action.is_valid():
            raise Invalid(action)
        edits = _edits(original, action)
        finds = _finds(action, self._dice_for(action))
        # Playing again does not rewrite a herb, so one found as something else is a new herb.
        anew = {label for label, _ in finds} if finds and finds != self._finds_as_entered(original) else set()
        if not self._play(self.event, action, self._dice_for(action), anew):
            raise Refusal("That changes nothing. Change a figure, or cancel.")
        self._blocked = self._subjects - {EVERYONE}
        return edits

    def _finds_as_entered(self, original: Action) -> list[tuple[str, list]]:
        try:
            return _finds(original, RecordedDice(self.event.faces, NoDice())) if original.is_valid() else []
        except Refusal:
            return []

    def _play_later(self, event: Event) -> None:
        if self.dropped and self._follows_the_stop(event):
            self._drop(event, "")
            return
        try:
            action = form_of(event)
            self._play(event, action, _own_dice(event, action, NoDice()))
            self.replayed += 1
        except Refusal as refusal:
            if not self._bears_on(event):
                # The cause lies outside play, such as a herb edited since.
                reapply(event.changes)
            elif isinstance(refusal, DieNeeded):
                self._drop(
                    event,
                    f"It would need a die that was never rolled: a d{refusal.sides} for {refusal.label}.",
                )
            else:
                self._drop(event, str(refusal))

    def _bears_on(self, event: Event) -> bool:
        """Whether the correction may have changed anything that `event` reads."""
        everyone = self.dropped or self._campaign_differs
        return overlap(self._subjects if everyone else self._subjects - {EVERYONE}, event.subjects)

    def _follows_the_stop(self, event: Event) -> bool:
        """Play stops at the first action that no longer fits. What is unrelated to it is still tried."""
        kind = actions_of(self.member.campaign.ruleset_key).get(event.action, Action)
        if kind.is_edit and not kind.gm_only:
            return False  # A sheet or a pack, edited: no part of the story.
        if EVERYONE in event.subjects:
            return kind.moves_time  # A house rule or the calendar is about nobody in particular.
        return bool(self._blocked & set(event.subjects))

    def _play(self, event: Event, action: Action, dice: Dice, anew: Collection[str] = ()) -> bool:
        """Play `event` again, and rewrite it if it comes out differently.

        The rows that it makes get their old ids, except those of the models in `anew`.
        """
        again, was = copy.copy(event), self._lines[event.pk]
        again.changes = [change for change in event.changes if change[0] not in anew]
        lines = play(again, action, dice)
        if _outcome(again, lines) == _outcome(event, was):
            return False
        keep(event, self._correction)
        again.corrected = True
        record(again, lines)
        self._subjects.update(event.subjects, again.subjects)
        self._campaign_differs |= _of_campaign(again) != _of_campaign(event)
        self.rewritten.append(Step(again, was, lines))
        return True

    def _drop(self, event: Event, reason: str) -> None:
        event.undone_at, event.undone_by = self._correction.revision, self.member
        event.kept_by, event.unseen = self._correction, False
        event.save(update_fields=["undone_at", "undone_by", "kept_by", "unseen"])
        self._subjects.update(event.subjects)
        if not self.dropped and EVERYONE not in event.subjects:
            self._blocked.update(event.subjects)
        self.dropped.append(Step(event, self._lines[event.pk], reason=reason))

    def _tell(self, edits: str) -> None:
        correction, campaign = self._correction, self.member.campaign
        # A note has no subject of its own, and two corrections of it must still be undone in order.
        correction.subjects = sorted(self._subjects) or [f"event:{self.event.pk}"]
        correction.at = self.differences.after.now
        when = campaign.calendar.moment_name(self.event.at)
        text = f"The GM corrects an entry of {when}."
        # The form's values may be a foe's figures, and the counts may betray a hidden action.
        was = "".join(f"It read “{line.text}” " for line in self.rewritten[0].was[:1])
        outcome = f"{was}Later actions: {len(self.rewritten) - 1} changed, {len(self.dropped)} undone."
        lines = [
            Line(text=text, rule="T12", secret=not self._shows()),
            Line(text=outcome, sums=edits, secret=True),
        ]
        for line in lines:
            line.at = correction.at
        record(correction, lines)

    def _shows(self) -> bool:
        """Whether players can see any difference."""
        hidden = {one.pk for one in self.differences.after.characters if one.hidden}

        def public(lines: list[Line]) -> list[tuple[str, str]]:
            return wording([x for x in lines if not (x.secret or {x.character_id, x.actor_id} & hidden)])

        return any(public(step.was) != public(step.now or []) for step in self.rewritten + self.dropped)


def _own_dice(event: Event, action: Action, then: Dice) -> Dice:
    """The faces of `event`. A roll's label holds names, and a correction can change a name or a roller:
    a roll that is no longer made at all hands its faces on to one that is new."""
    trial = RecordedDice(event.faces, ServerDice(random.Random(0)))
    if event.faces and action.is_valid():
        with suppress(Refusal):
            action.rehearse(trial)
    gone = {face.label for face in trial.left} - {face.label for face in trial.faces}
    return RecordedDice(event.faces, then, spare=gone)


def _finds(action: Action, dice: Dice) -> list[tuple[str, list]]:
    """The herbs and the like that `action` would make, with the columns that undo leaves alone."""
    if action.moves_time:
        return []
    rows = [row for _, siblings in action.rehearse(dice).walk() for row in siblings if row.pk is None]
    return [
        (row._meta.label, [row.serializable_value(name) for name in row.outside_undo])
        for row in rows
        if lives_outside_play(type(row))
    ]


def _of_campaign(event: Event) -> list[list]:
    return [change for change in event.changes if change[0] == Campaign._meta.label]


def _outcome(event: Event, lines: list[Line]) -> tuple:
    told = [(line.at, line.text, line.sums, line.secret) for line in lines]
    return (
        event.at,
        [Change(*change).in_full() for change in event.changes],
        event.subjects,
        event.faces,
        told,
    )


def _edits(was: Action, now: Action) -> str:
    """What differs between two fillings of a form, such as "Bleeding a round 5 → 3"."""

    def in_words(action: Action, name: str) -> str:
        value = action.cleaned_data.get(name)
        if isinstance(action.fields[name], PickMany | Faces):
            return ", ".join(map(str, value or ["none"]))
        return action.in_words(name, value)

    was.full_clean()
    names = [field.name for field in now.visible_fields() if field.name in was.fields]
    values = [(now[name].label, in_words(was, name), in_words(now, name)) for name in names]
    return "; ".join(f"{label} {old} → {new}" for label, old, new in values if old != new)
