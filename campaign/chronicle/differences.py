"""How two states of one campaign differ, for showing before a correction is saved."""

from collections import defaultdict
from typing import Any, NamedTuple

from campaign.models import State
from campaign.play.party import Party


def _by_subject(party: Party) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for _, rows in party.walk():
        for row in rows:
            found[row.subject].append([row.__dict__[name] for name in row.tracked()])
    return found


class Differences(NamedTuple):
    before: Party
    after: Party

    @property
    def of_the_clock(self) -> bool:
        was, now = ((one.campaign.clock, one.campaign.scene, one.campaign.calendar) for one in self)
        return was != now

    @property
    def characters(self) -> list[tuple[State | None, State | None]]:
        """Each character who differs, before and after. None is one who is not there."""
        was, now = _by_subject(self.before), _by_subject(self.after)
        old, new = ({one.subject: one for one in party.characters} for party in self)
        return [(old.get(key), new.get(key)) for key in old | new if was[key] != now[key]]
