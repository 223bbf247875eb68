"""The Table shows the first lines of a long event, and the rest are a tap away."""

import pytest

from campaign.lines import Secret
from campaign.lines.kinds import VEILED
from campaign.models import Line
from campaign.play.pipeline import record


def note_with(gm, lines):
    event = gm.do("note", text="Line 1.")
    for line in lines:
        line.at = event.at
    record(event, lines)
    return event


def plain(last):
    return [Line(text=f"Line {number}.") for number in range(2, last + 1)]


def test_the_rest_of_a_long_event_has_its_own_page(gm, player):
    event = note_with(gm, [*plain(30), Line(text="Zyx waits.", secret=True)])
    table, whole = player.page(), player.page(f"chronicle/{event.pk}/")
    assert "Line 8." in table and "Line 9." not in table and f'chronicle/{event.pk}/"' in table
    assert "Line 30." in whole and "Zyx" not in whole
    assert player.get(f"chronicle/{gm.do('note', text='Zyx', secret=True).pk}/").status_code == 404


@pytest.mark.parametrize(("last", "has_more"), [(9, False), (10, True)])
def test_lines_that_a_player_lacks_leave_no_trace_in_a_brief_report(gm, player, last, has_more):
    veiled = [Line.of(VEILED(line=Secret("Zyx"), sums="")) for _ in range(12)]
    note_with(gm, [*veiled[:6], *plain(last), *veiled[6:]])
    table = player.page()
    assert "Line 8." in table and "Zyx" not in table
    assert ("More lines" in table, "Line 9." in table) == (has_more, not has_more)
