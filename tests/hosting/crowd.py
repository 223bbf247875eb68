"""Twenty people at one campaign, with their own account of what they were told had happened."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException

from campaign.models import Event
from campaign.play.pipeline import new_key
from tests.hosting.installation import Visitor
from tests.seat import Seat

GMS, PLAYERS, CONTESTED = 2, 18, 6
SENT_TWICE, UNDONE = 0.15, 0.1


@dataclass
class Move:
    slug: str
    fields: dict
    # What it adds to each figure of `Crowd.figures`.
    effect: dict
    key: str = field(default_factory=new_key)
    event: int | None = None
    undone: bool = False


class Crowd:
    def __init__(self, port):
        self.gm = Seat.as_gm()
        others = [self.gm.invite(is_gm=number < GMS) for number in range(1, GMS + PLAYERS)]
        seats = [self.gm, *others]
        # The GMs and all gifts aim at the first few characters, so that writes collide on the same rows.
        for number, seat in enumerate(seats[GMS:]):
            seat.do("new_character", name=f"Hero {number}", body=150)
            who = seat.character(f"Hero {number}")
            seat.do("add_counter", who=who, name="Silver", value=5000)
            seat.do("add_item", who=who, name="Arrow", count=3000)
        self.cast = self.gm.party.characters
        self.people = [Person(self, seat, port, seed) for seed, seat in enumerate(seats)]
        self.first_event, self.at_first = self.gm.latest.pk, self.figures()
        self.moves, self.notes = [], []

    def figures(self):
        party = self.gm.party
        found = Counter(clock=party.campaign.clock)
        for one in party.characters:
            found[one.pk, "damage"] = one.patient.damage
            found[one.pk, "silver"] = one.counters[0].value
            found[one.pk, "arrows"] = sum(item.count for item in one.items)
        return found

    @property
    def tally(self):
        return Counter(self.notes)

    def play(self, moves_each, meanwhile=lambda: None):
        with ThreadPoolExecutor(len(self.people)) as pool:
            playing = [pool.submit(person.play, moves_each) for person in self.people]
            meanwhile()
            for one in playing:
                one.result()

    def check(self):
        """Every acknowledged move is there once, and the figures are just what the chronicle adds up to."""
        later = Event.objects.filter(pk__gt=self.first_event).prefetch_related("lines")
        events = {event.key: event for event in later}
        assert len(events) == len(later) and set(events) <= {move.key for move in self.moves}
        assert all(event.lines.all() for event in events.values()), "an event lacks its lines"
        unanswered = {person.unanswered.key for person in self.people if person.unanswered}
        expected = self.at_first.copy()
        for move in self.moves:
            event = events.get(move.key)
            if move.key not in unanswered:
                assert (event and event.pk) == move.event, f"lost, or done though refused: {move}"
                assert not event or event.stands != move.undone, f"an undo was lost: {move}"
            elif move.event:
                assert event, f"lost: {move}"
            if event and event.stands:
                expected.update(move.effect)
        assert self.figures() == expected


class Person:
    def __init__(self, crowd, seat, port, seed):
        self.crowd, self.url, self.random = crowd, seat.url, random.Random(seed)
        self.is_gm = seat.member.is_gm
        self.runs = crowd.cast[:CONTESTED] if self.is_gm else [crowd.cast[seed - GMS]]
        self.browser = Visitor(port, seat.client.session.session_key)
        self.unanswered, self.undoing = None, False

    def play(self, moves):
        """Stops when the server does. The next call starts by sending again what got no answer."""
        try:
            for _ in range(moves):
                if not self.unanswered:
                    self.unanswered, self.undoing = self.choose(), self.random.random() < UNDONE
                    self.crowd.moves.append(self.unanswered)
                self.carry_out(self.unanswered)
                self.unanswered = None
                self.read(self.random.choices(["poll/?seen=0", "", "chronicle/"], [18, 1, 1])[0])
        except (ConnectionError, HTTPException):
            self.crowd.notes.append("cut off")

    def choose(self):
        who, number = self.random.choice(self.runs), self.random.randint(1, 9)
        to = self.random.choice([one for one in self.crowd.cast[:CONTESTED] if one is not who])
        if self.is_gm and self.random.random() < 0.3:
            clock = re.search(r'name="clock" value="(\d+)"', self.read("do/next_round/"))[1]
            return Move("next_round", {"clock": clock, "count": 1}, {"clock": 1})
        gift = {(who.pk, "arrows"): -number, (to.pk, "arrows"): number}
        slug, fields, effect = self.random.choice(
            [
                ("damage", {"hp": 1}, {(who.pk, "damage"): 1}),
                ("count", {"counter": who.counters[0].pk, "by": number}, {(who.pk, "silver"): number}),
                ("give_item", {"item": who.items[0].pk, "to": to.pk, "count": number}, gift),
                ("give_item", {"item": who.items[0].pk, "to": to.pk, "count": number}, gift),
                ("free_roll", {"formula": "2d10"}, {}),
            ]
        )
        return Move(slug, {"who": who.pk, "confirmed": "on"} | fields, effect)

    def carry_out(self, move):
        if not move.event:
            move.event = self.send(f"do/{move.slug}/", key=move.key, **move.fields)
            # Only a GM who was beaten to the round has any reason to be refused.
            assert move.event or move.slug == "next_round", f"refused: {move}"
            self.crowd.notes.append("done" if move.event else "refused")
        if move.event and self.undoing:
            move.undone = bool(self.send(f"chronicle/{move.event}/undo/"))
            self.crowd.notes.append("undone" if move.undone else "undo refused")

    def send(self, path, **fields):
        """Returns the event that the server acknowledged, if it did."""
        times = 2 if self.random.random() < SENT_TWICE else 1
        with ThreadPoolExecutor(times) as pool:
            replies = list(pool.map(lambda _: self.browser.post(self.url + path, **fields), range(times)))
        self.crowd.notes += ["sent twice"] * (times - 1)
        assert all(reply.status in (200, 302) for reply in replies), [reply.status for reply in replies]
        places = {reply.headers["Location"] for reply in replies}
        if len(places) > 1 and ("undo" in path or "next_round" in path):
            # Between the two sendings, someone else's undo can clear away the reason for a refusal.
            places.discard(None)
        assert len(places) == 1, f"one form, two answers: {places}"
        place = places.pop()
        return place and int(re.search(r"done=(\d+)", place)[1])

    def read(self, path):
        reply = self.browser.get(self.url + path)
        assert reply.status in (200, 204), (path, reply.status)
        return reply.text
