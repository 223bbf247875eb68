"""Random play by several members, with undo, rewind, redo and correction."""

import html
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from campaign.chronicle.versions import rewind
from campaign.models import Event
from campaign.models.event import read_by
from campaign.play.party import Party
from campaign.play.saving import reapply
from campaign.play.script import Script
from campaign.play.stores import Draft
from campaign.refusal import Refusal
from tests.chronicle.correction import preview
from tests.seat import complaints, state_of

FIGURES = {"damage": "hp", "heal": "hp", "bleed": "rate", "count": "by", "next_round": "count"}


def turned_by(events):
    """What these corrections skipped or brought back, as was agreed when they were made."""
    return Event.objects.filter(pk__in=[pk for event in events if event.is_correction for pk in event.inputs])


class Night:
    def __init__(self, seed, gms, players):
        self.chance, self.gms, self.players, self.gm = random.Random(seed), gms, players, gms[0]
        self.start, self.after, self.seen = self.gm.state(), self.gm.latest.pk, Counter()
        self.found_sound = set()

    def events(self):
        return Event.objects.visible_to(self.gm.member).filter(pk__gt=self.after).order_by("pk")

    def standing(self):
        return set(self.events().standing().exclude(action="correction"))

    def act(self):
        seat, slug = (
            self.chance.choice(self.gms + self.players),
            self.chance.choice([*FIGURES, "heal", "close"]),
        )
        who = self.chance.choice([one for one in seat.party.characters if one.is_run_by(seat.member)])
        if slug == "close":
            if seat.member.is_gm and who.patient.wounds:
                seat.edit("correct_wound", who=who, wound=who.patient.wounds[0], rate=0)
        elif seat.member.is_gm or slug in ("damage", "bleed", "count"):
            with suppress(Refusal):
                figure = {FIGURES[slug]: self.chance.randint(1, 3)}
                Script(seat.member).do(slug, who=who, counter=who.counters[0], **figure)

    def agree(self, send, *named):
        """Tap a button, and agree to what it asks. Nothing may go that was neither tapped nor shown."""
        before, state = self.standing(), self.gm.state()
        told = {
            event: [line.sentence for line in read_by(self.gm.member, event.lines.all())] for event in before
        }
        response, shown = send(), ""
        if asked := re.search(r'name="(agreed|through)" value="(\w+)"', response.text):
            assert (self.standing(), self.gm.state()) == (before, state)
            shown, response = html.unescape(response.text), send(**{asked[1]: asked[2]})
            assert response.status_code == 302, complaints(response)
            self.seen[asked[1]] += 1
        gone = before - self.standing()
        assert all(text in shown for event in gone - set(named) for text in told[event])
        return gone, response

    def undo(self):
        if event := self.pick(self.events().standing()):
            seat, state = self.chance.choice(self.gms * 2 + self.players), self.gm.state()
            gone, _ = self.agree(lambda **agreed: seat.undo(event, **agreed), event, *turned_by([event]))
            if gone and self.chance.random() < 0.3:
                self.gm.redo(event)
                assert (gone <= self.standing(), self.gm.state()) == (True, state)

    def redo(self, event=None):
        if event := event or self.pick(self.events().exclude(undone_at=None).exclude(action="correction")):
            path, event = f"chronicle/{event.pk}/redo/", Event.objects.get(pk=event.pk)
            together = self.events().filter(undone_at=event.undone_at)
            _, response = self.agree(lambda **agreed: self.gm.send(path, **agreed), *turned_by(together))
            assert (
                event in self.standing() or response.status_code == 302 or "not fit" in complaints(response)
            )
            self.seen["redone"] += event in self.standing()

    def correct(self):
        if event := self.pick(self.events().standing().filter(action__in=FIGURES)):
            seat, before, state = self.chance.choice(self.gms), self.standing(), self.gm.state()
            change = {FIGURES[event.action]: self.chance.randint(1, 3)}
            if event.action != "count":
                change["who"] = self.chance.choice(seat.party.characters)
            gone, _ = self.agree(lambda **agreed: preview(seat, event, **change, **agreed))
            self.seen["skipped"] += len(gone)
            if gone:
                correction = self.events().last()
                seat.undo(correction)
                assert (self.standing(), self.gm.state()) == (before, state)
                seat.redo(correction)

    def pick(self, events):
        return self.chance.choice([*events][-8:] or [None])

    def check_the_books(self):
        """The standing events, and nothing else, lead from the start to the present."""
        events, campaign = list(self.events().standing()), self.gm.campaign
        draft = Draft(campaign.pk)

        def state():
            return state_of(Party(draft.campaign(campaign.pk), store=draft))

        rewind(events, draft)
        assert state() == self.start
        story = ""
        for event in events:
            # The same changes from the same start need no second look.
            if (story := story + repr(event.changes)) not in self.found_sound:
                rows = state()
                for label, pk, before, after, _ in event.changes:
                    if before and after:
                        assert before.items() <= rows.get((label, pk), rows).items(), event.action
                self.found_sound.add(story)
            reapply(event.changes, draft)
        assert state() == self.gm.state()


@pytest.mark.parametrize("seed", [9, 11, 14])
def test_an_action_leaves_only_when_shown_and_agreed_and_can_be_brought_back(
    gm, player, other_player, ann, bo, seed
):
    for who in (ann, bo):
        gm.do("add_counter", who=who, name="Silver", value=10)
    night = Night(seed, [gm, gm.invite(is_gm=True)], [player, other_player])
    for _ in range(14):
        for step in night.chance.choices(
            [night.act, night.undo, night.redo, night.correct], [6, 3, 2, 3], k=6
        ):
            step()
        night.check_the_books()
    for event in night.events().exclude(action="correction"):
        if not Event.objects.get(pk=event.pk).stands:
            night.redo(event)
    night.check_the_books()
    # Only healing and closing a wound depend on what went before.
    assert {event.action for event in set(night.events()) - night.standing()} <= {
        "heal",
        "correct_wound",
        "correction",
    }
    assert min(night.seen[kind] for kind in ("agreed", "through", "redone")) > 0
