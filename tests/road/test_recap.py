"""A journey of many stops is one story in the recap."""

import re

from campaign.journal.story.recaps import Recap
from health.road.models.travel import Travel
from tests.road.conftest import place


def recap(gm):
    return " ".join(Recap(gm.member, None).texts()[0].replace("[[", "").replace("]]", "").split())


def test_stretches_and_relapses_are_told_once(gm, ann):
    gm.do("travel", to=place(gm, "Eelbank"), start="ready", km=2000, provided=True)
    for _ in range(3):
        gm.do("afflict", who=ann, to=gm.affliction("bog_fever"))
        gm.do("go_on", days=2, dice="95")
    text = recap(gm)
    assert text.count("takes hold") == text.count("is cured") == 1
    assert text.index("takes hold") < text.index("is cured")
    (travel,) = gm.party.all(Travel)
    stretches = [int(km) for km in re.findall(r"puts (\d+) km", text)]
    assert (len(stretches), sum(stretches)) == (2, travel.made)


def test_nobody_is_cured_after_dying(gm, ann, bo):
    gm.do("travel", start="ready", km=2000, provided=True)
    gm.do("effect", who=ann, condition="dying", time="60h")
    gm.do("afflict", who=ann, to=gm.affliction("bog_fever"))
    gm.do("go_on", dice="95")
    assert recap(gm).index("is cured") < recap(gm).index("dies")


def test_a_rest_until_morning_is_told_without_its_odd_rounds(gm, ann):
    gm.rest("2 rounds")
    gm.rest("until morning")
    assert gm.told().startswith("23 hours 59 minutes of rest")
