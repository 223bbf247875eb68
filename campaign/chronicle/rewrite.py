"""Changing the past: rewind a draft, play on from the change, and take the lock only to write the outcome."""

import copy
import hashlib
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from django.http import QueryDict

from campaign.chronicle.differences import Differences
from campaign.chronicle.replay import form_of, fresh_dice, own_dice
from campaign.chronicle.reports import wording
from campaign.chronicle.versions import keep, rewind, sparing_herbs, turn
from campaign.dice import Dice
from campaign.dice.sources import NoDice
from campaign.lines import LineKind, Reader
from campaign.models import Campaign, Event, Line, Member
from campaign.models.event import CORRECTION, EVERYONE, overlap, read_by
from campaign.play.action import Action
from campaign.play.party import Party
from campaign.play.pipeline import begin, locked, play, record
from campaign.play.saving import Change, reapply
from campaign.play.stores import Draft
from campaign.refusal import Refusal

TRIES = 5

REWRITTEN = LineKind(
    "rewritten", "{was:?It read “{was}” }Later actions: {changed} changed, {undone} undone.", "{edits}"
)


class Overtaken(Exception):
    """Someone acted after the draft was begun."""


class Step(NamedTuple):
    """An event that is rewritten, or skipped for `reason` if it has no lines `now`."""

    event: Event
    was: list[Line]
    now: list[Line] | None = None
    reason: str = ""

    @property
    def differing(self) -> list[list[Line]]:
        """The lines as they were and as they are now, less those that read the same in both."""
        both = set(wording(self.was)) & set(wording(self.now or []))
        return [
            [x for x in lines if (x.sentence, x.arithmetic) not in both]
            for lines in (self.was, self.now or [])
        ]


class Rewrite:
    """One attempt at changing play from `event` on. It is chronicled as a correction."""

    headline: LineKind
    differences: Differences

    def __init__(self, event: Event, member: Member) -> None:
        self.event, self.member = event, copy.copy(member)
        self.saved: Event | None = None

    def to_play(self) -> list[Event]:
        """The events to rewind and play, oldest first."""
        raise NotImplementedError

    def play_all(self, data: QueryDict) -> str:
        """Play `self.events`. Returns what was changed, in words."""
        raise NotImplementedError

    def is_agreed(self, data: QueryDict) -> bool:
        """Whether the GM has seen this very outcome."""
        return data.get("agreed") == self.fingerprint

    def attempt(self, data: QueryDict, *, to_keep: bool) -> None:
        for _ in range(TRIES):
            with suppress(Overtaken):
                return self._attempt(data, to_keep)
        raise Refusal("Others kept playing while this was worked out. Send it again.")

    @property
    def fingerprint(self) -> str:
        """Of the outcome. New rows' ids are left out, since a preview makes them up."""
        steps = [
            (step.event.pk, step.event.at, step.event.inputs, wording(step.now or []), step.reason)
            for step in self.rewritten + self.skipped
        ]
        return hashlib.sha256(ascii(steps).encode()).hexdigest()

    @property
    def retold(self) -> list[Step]:
        """The rewritten events that read differently."""
        return [step for step in self.rewritten if any(step.differing)]

    @property
    def dropped(self) -> list[Step]:
        """The skipped events that stand now, which saving undoes."""
        return [step for step in self.skipped if step.event.stands]

    def _attempt(self, data: QueryDict, to_keep: bool) -> None:
        self.draft = draft = Draft(self.event.campaign_id, to_keep=to_keep)
        campaign = self.member.campaign = draft.as_read
        if (sent_before := begin(CORRECTION, self.member, data)).pk:
            self.saved = sent_before
            return
        before = Party.of(self.member)
        self.events = self.to_play()
        self.lines: dict[int, list[Line]] = defaultdict(list)
        for line in read_by(self.member, Line.objects.filter(event__in=self.events)):
            self.lines[line.event_id].append(line)
        # All that was read must be of one moment.
        if not Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision).exists():
            raise Overtaken
        self.rewritten: list[Step] = []
        self.skipped: list[Step] = []
        self.revived: list[Event] = []
        self.replayed = 0
        self._subjects: set[str] = set()
        self._everyone_differs = False
        rewind(self.events, draft)
        edits = self.play_all(data)
        after = Party(draft.campaign(campaign.pk), store=draft)
        after.reader = before.reader
        self.differences = Differences(before, after)
        if self.is_agreed(data):
            self._save(data, edits)

    def is_of_first_release(self, event: Event) -> bool:
        return any(not line.kind for line in self.lines[event.pk])

    def play_later(self, event: Event) -> None:
        """An action that no longer fits is skipped, and play goes on."""
        if not event.stands:
            self._note_turn(event)
        is_affected = self._bears_on(event)
        if not is_affected and self.is_of_first_release(event):
            # Today's rules may settle an action of the first release otherwise, so it is left as it was.
            reapply(event.changes, self.draft)
            self.replayed += 1
            return
        try:
            action = form_of(event, self.draft)
            self.play(event, action, own_dice(event, action, fresh_dice(event) if is_affected else NoDice()))
        except Refusal as refusal:
            if is_affected:
                self.skipped.append(Step(event, self.lines[event.pk], reason=str(refusal)))
                self._note_turn(event)
                return
            reapply(event.changes, self.draft)  # The cause lies outside play, such as a herb edited since.
        if event.stands:
            self.replayed += 1
        else:
            self.revived.append(event)

    def play(self, event: Event, action: Action, dice: Dice, ids_from: list | None = None) -> bool:
        """Play `event` again, and return whether it comes out differently.

        The rows that it makes get the ids that they have in its changes, or in `ids_from`.
        """
        again, was = copy.copy(event), self.lines[event.pk]
        again.changes = event.changes if ids_from is None else ids_from
        lines = read_by(self.member, play(again, action, dice))
        if _outcome(again, lines) == _outcome(event, was):
            return False
        again.corrected = True
        self._subjects.update(event.subjects, again.subjects)
        self._everyone_differs |= _of_campaign(again) != _of_campaign(event)
        self.rewritten.append(Step(again, was, lines))
        return True

    def _note_turn(self, event: Event) -> None:
        self._subjects.update(event.subjects)
        self._everyone_differs |= EVERYONE in event.subjects

    def _bears_on(self, event: Event) -> bool:
        """Whether anything that `event` reads may have changed."""
        return overlap(self._subjects - (set() if self._everyone_differs else {EVERYONE}), event.subjects)

    def _save(self, data: QueryDict, edits: str) -> None:
        with locked(self.member) as campaign:
            if campaign.revision != self.draft.as_read.revision + 1:
                raise Overtaken
            correction = begin(CORRECTION, self.member, data)
            with sparing_herbs(self.events):
                self.draft.write()
            # A note has no subject of its own, and two corrections of it must still be undone in order.
            correction.subjects = sorted(self._subjects) or [f"event:{self.event.pk}"]
            correction.at = self.differences.after.now
            turned = [*self.revived, *(step.event for step in self.dropped)]
            correction.inputs = {str(event.pk): event.undone_at or correction.revision for event in turned}
            record(correction, self._told(correction.at, edits))
            originals = {event.pk: event for event in self.events}
            keep([originals[step.event.pk] for step in self.rewritten], correction)
            for step in self.rewritten:
                record(step.event, step.now or [])
            for event in turned:
                turn(event, correction)
        self.saved = correction

    def _told(self, at: int, edits: str) -> list[Line]:
        # The form's values may be a foe's figures, and the counts may betray a hidden action.
        was = next((line.phrase or line.text for line in self.lines[self.event.pk]), "")
        changed = sum(step.event.pk != self.event.pk for step in self.rewritten)
        outcome = REWRITTEN(was=was, changed=changed, undone=len(self.dropped), edits=edits)
        return [
            Line.of(self.headline(when=self.event.at), at=at, rule="T12", secret=not self._shows()),
            Line.of(outcome, at=at, secret=True),
        ]

    def _shows(self) -> bool:
        """Whether players can see any difference."""
        players = Reader(self.member.campaign)
        hidden = {one.pk for one in self.differences.after.characters if one.hidden}

        def public(lines: list[Line]) -> list[tuple[str, str]]:
            shown = [x for x in lines if not (x.secret or {x.character_id, x.actor_id} & hidden)]
            return [line.words(players) for line in shown]

        return any(public(step.was) != public(step.now or []) for step in self.rewritten + self.dropped)


def _of_campaign(event: Event) -> list[list]:
    return [change for change in event.changes if change[0] == Campaign._meta.label]


def _outcome(event: Event, lines: list[Line]) -> tuple:
    told = [(line.at, line.sentence, line.arithmetic, line.secret) for line in lines]
    changes = [Change(*change).in_full() for change in event.changes]
    return event.at, changes, event.subjects, [face[1:] for face in event.faces], told
