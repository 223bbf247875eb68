"""Quests, their deadlines, and boxes that are ticked while reading."""

import re

from campaign.journal.quests import deadlines, standings
from campaign.journal.story.recaps import Recap
from campaign.time.clock import DAY
from tests.chronicle.correction import correct
from tests.journal.desk import change, history_of, now, path_of, press, write


def boxes(seat, page):
    return re.findall(r'name="done" value="(\w+)"', seat.page(path_of(page)))


def fresh(seat):
    seat.member.campaign = seat.campaign
    return seat.member


def test_ticks_land_on_their_own_steps_whatever_was_written_meanwhile(gm, player, other_player):
    write(gm, "Zyzzyva", visibility="gm")
    page = write(gm, "Rats", "- [ ] Rat\n- [ ] Rat\n- [x] Ask [[Zyzzyva|her]]", kind="quest")
    first, second, ask = boxes(player, page)
    change(gm, page, text=f"Hurry.\n\n- [ ] Bait\n{page.text}")
    press(player, page, "tick", done=[second, ask], was=ask)
    press(other_player, page, "tick", was=ask)
    assert now(page).text == "Hurry.\n\n- [ ] Bait\n- [ ] Rat\n- [x] Rat\n- [ ] Ask [[Zyzzyva|her]]"
    changed = change(gm, page, text="- [ ] Rat\n- [ ] Cat")
    press(player, page, "tick", done=first)
    assert now(page).text == changed.text and "changed that step" in player.page(path_of(page))


def test_only_a_gm_ticks_the_notes(gm, player):
    page = write(gm, "Rats", "Go.", gm_notes="- [ ] Ambush")
    [ambush] = boxes(gm, page)
    press(player, page, "tick", done=ambush, secret=1)
    assert now(page).gm_notes == "- [ ] Ambush"
    press(gm, page, "tick", done=ambush, secret=1)
    assert now(page).gm_notes == "- [x] Ambush" and "Ambush" not in player.page(history_of(page))


def test_finishing_a_quest_is_told_recapped_and_undone(gm, player):
    page = write(gm, "Rats", kind="quest")
    event = gm.do("settle_quest", page=page.pk, status="done")
    assert player.told() == "A quest is done: Rats."
    assert "sees its quest through: [[Rats]]." in Recap(fresh(player), None).texts()[0]
    assert "already marked as done" in gm.refused("settle_quest", page=page.pk, status="done")
    gm.undo(event)
    assert [one.status for one in standings(player.member)] == ["open"]
    gm.redo(event)
    assert "<h2>Done</h2>" in player.page("journal/quests/")


def test_a_deadline_is_on_the_month_and_warns_until_the_quest_ends(gm, player):
    rats, plot = write(gm, "Rats", kind="quest"), write(gm, "Zyzzyva", kind="quest", visibility="gm")
    gm.edit("set_deadline", page=rats.pk, day=3)
    gm.edit("set_deadline", page=plot.pk, after="1 day")
    assert player.told() == "" and "Zyzzyva" in gm.page("calendar/")
    assert "23:59 · deadline" in player.page("calendar/") and "Zyzzyva" not in player.page("calendar/")
    assert [one.name for one in deadlines(fresh(gm), 3 * DAY)] == ["Zyzzyva", "Rats"]
    assert [[one.name for one in deadlines(fresh(player), n * DAY)] for n in (2, 3)] == [[], ["Rats"]]
    gm.rest("4 days")
    assert "Overdue" in player.page(path_of(rats))
    assert "has passed" in gm.refused("set_deadline", page=rats.pk, day=2, month=1, year=1)
    gm.do("drop_deadline", page=rats.pk), gm.do("settle_quest", page=plot.pk, status="failed")
    assert "Overdue" not in gm.page("journal/quests/")


def test_a_correction_plays_a_binned_quest_again(gm):
    page = write(gm, "Rats", kind="quest")
    rest = gm.rest("1 day")
    gm.edit("set_deadline", page=page.pk, after="2 days")
    press(gm, page, "to_bin")
    correct(gm, rest, time="2 days")
    press(gm, page, "unbin")
    assert standings(fresh(gm))[0].time_left == "2 days left"


def test_a_correction_does_not_tell_the_gm_what_a_private_quest_is_called_now(gm, player):
    page = write(player, "Rats", kind="quest")
    rest = gm.rest("1 day")
    deadline = gm.edit("set_deadline", page=page.pk, after="2 days")
    change(player, page, name="Zyzzyva", visibility="private")
    assert "Zyzzyva" not in gm.page(f"chronicle/{deadline.pk}/correct/")
    correct(gm, rest, time="2 days")
    assert "An Only me page is due" in gm.page("chronicle/") and "Zyzzyva" not in gm.page("chronicle/")
