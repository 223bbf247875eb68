"""A party entered mid-story: each timer ends when it was said to, and not a round sooner."""

from campaign.models import Event
from campaign.time.clock import DAY, HOUR, MINUTE, spell
from health.battleaxe.columns import KEYS
from health.darkmaster.afflictions.models.affliction import Affliction
from tests.seat import Seat


def each_ends_on_time(gm, timers):
    start = gm.campaign.clock
    gm.do("today", day=17, month=7, year=3018)
    assert gm.campaign.clock == start
    assert not any(Event.objects.values_list("faces", flat=True))
    for rounds, has_ended in sorted(timers.items()):
        for moment in (start + rounds - 1, start + rounds):
            while left := moment - gm.campaign.clock:
                gm.do("rest", time=spell(left), scene="safe", activity="rest")
            assert has_ended() == (moment == start + rounds), f"the timer of {spell(rounds)}"


def test_a_darkmaster_party_moves_in(gm):
    for name in ("Ann", "Bo", "Cy", "Di"):
        gm.do("new_character", name=name, body=60)
    ann, bo, cy, di = gm.party.characters
    poisons = {one.key: one for one in gm.party.all(Affliction)}
    gm.do("injure", who=ann, penalty=40, treated=True, time_left="4d 6h")
    gm.do("injure", who=ann, penalty=10, time_left="30h")
    gm.do("injure", who=bo, penalty=40)
    gm.edit("correct", who=bo, hp=20, convalescence="9h")
    gm.edit("correct", who=cy, weary=True, sleep_left="3h")
    gm.do("afflict", who=cy, to=poisons["mandrake"], left="12 minutes")
    gm.do("afflict", who=di, to=poisons["adder"], dying="4 minutes")
    gm.do("add_dose", who=ann, kind="clotting", count=1, age="20h")
    each_ends_on_time(
        gm,
        {
            4 * MINUTE: lambda: gm.character("Di").dead,
            12 * MINUTE: lambda: not gm.patient("Cy").bouts,
            3 * HOUR: lambda: not gm.patient("Cy").weary,
            9 * HOUR: lambda: not gm.patient("Bo").convalescence,
            10 * HOUR: lambda: gm.patient("Bo").hp > 20,
            30 * HOUR: lambda: len(gm.patient("Ann").injuries) == 1,
            4 * DAY + 6 * HOUR: lambda: gm.patient("Ann").injuries[0].penalty == 20,
            gm.campaign.rule("fresh_days") * DAY - 20 * HOUR: lambda: gm.character("Ann").doses[0].wilted,
        },
    )
    assert gm.patient("Bo").injuries[0].penalty == 40


def test_a_battleaxe_party_moves_in(db):
    gm = Seat.as_gm("battleaxe")
    for name in ("Ann", "Bo", "Cy"):
        gm.do("new_character", name=name, height="5'10\"", con=2)
    ann, bo, cy = gm.party.characters
    wound, life = KEYS.index("wound"), KEYS.index("life")
    gm.edit("correct", who=ann, wound=1, wound_in="2d 5h")
    gm.edit("correct", who=bo, life=1, life_in="11d")
    gm.edit("correct", who=cy, life=cy.patient.size[life] - 1, dying="3 minutes")
    gm.do("add_dose", who=ann, kind="clotting", count=1, age="20h")
    each_ends_on_time(
        gm,
        {
            3 * MINUTE: lambda: gm.character("Cy").dead,
            2 * DAY + 5 * HOUR: lambda: not gm.patient("Ann").lost[wound],
            11 * DAY: lambda: not gm.patient("Bo").lost[life],
            gm.campaign.rule("fresh_days") * DAY - 20 * HOUR: lambda: gm.character("Ann").doses[0].wilted,
        },
    )
