"""A day on the road is a line or two. The rest is marked, for the page to show only with the sums."""

import re

from campaign.models import Line
from health.road.forms import ROUTINE
from tests.outlook.looking import words
from tests.road.conftest import place


def on_show(event):
    return [line.kind for line in Line.objects.filter(event=event).exclude(tone__startswith=ROUTINE)]


def test_meals_saves_and_recovery_are_left_a_tap_away(gm, player, ann, bo):
    gm.do("add_item", who=bo, supply="ration", count=20)
    gm.do("travel", start="day", km=500)
    gm.do("critical", who=ann, hp=20, penalty=10)
    gm.do("add_affliction", name="Ague", kind="disease", level=1)
    gm.do("afflict", who=bo, to=gm.affliction("Ague"), cared_for=True)
    day = gm.do("go_on", days=1, dice="10")
    assert on_show(day) == ["march"]
    assert all(part in player.told() for part in ("rations eaten", "Ann regains 20 HP", "Bo’s save"))
    # Once shown, they are marked good or bad as in a rest.
    page = gm.page("chronicle/")
    assert re.search(r'(?s)<li class="dim bad">((?!</li>).)*’s save', page)
    assert re.search(r'(?s)<li class="dim good">((?!</li>).)*regains 20 HP', page)


def test_bad_news_stays_on_show(gm, ann):
    assert "no_meal" in on_show(gm.do("travel", start="day", km=500))


def test_a_heros_last_result_follows_the_road(gm, player, ann):
    gm.do("damage", who=ann, hp=1)
    gm.rest("1 day")
    gm.do("travel", start="on", km=20, provided=True)
    last = re.search(r"(?s)<h3>Last</h3>(.*?)<footer>", player.page())
    assert "after 20 km" in words(last[1])


def test_the_table_tells_how_a_long_march_ended_and_leaves_its_days_a_tap_away(gm, ann):
    gm.do("add_item", who=ann, supply="ration", count=2)
    gm.do("travel", start="on", km=500)
    latest = words(gm.page().partition('id="events"')[2])
    assert re.search(r"Ann has nothing to eat\..*The party stops with .*More lines", latest)
    assert "Day 1:" not in latest and "Day 1:" in gm.page("chronicle/")


def test_only_the_last_days_illness_opens_a_long_march(gm, ann):
    marsh = place(gm, "Mirkfen", disease="bog_fever")
    gm.do("afflict", who=ann, to=gm.affliction("bog_fever"))
    gm.do("travel", start="ready", km=500, through=marsh, provided=True)
    gm.do("go_on", days=3, dice="95 6 95 6")
    opening, _, days = gm.told().partition("Day 1:")
    assert (opening.count("takes hold"), days.count("takes hold")) == (1, 1)
