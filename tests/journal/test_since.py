import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.archive.importing import import_campaign
from campaign.journal import saving, unread
from campaign.journal.models import Comment, Entry, Unread
from campaign.models.rulesets import RULESETS
from herbarium.merge_herbs import merge
from tests.factories import UserFactory
from tests.journal.desk import Sheet, add_herb, change, found, path_of, press, write
from tests.sample import sample_gm
from tests.seat import Seat

NEWS = "Things have happened since you were here"


def waiting(seat):
    return {row.topic.name: row.news for row in unread.rows_of(seat.member)}


def said(seat, row):
    return re.findall(r'<p class="as-typed">(.*?)</p>', seat.get(path_of(row)).text, re.S)


def test_a_page_is_new_then_changed_then_discussed_until_it_is_opened(gm, player):
    ford = write(gm, "Ford", "Wet.")
    assert (waiting(player), waiting(gm)) == ({"Ford": "New"}, {})
    assert NEWS in player.page("") and 'unread">New<' in player.page("journal/wiki/")
    player.page(path_of(ford))
    assert NEWS not in player.page("") and 'unread">' not in player.page("journal/wiki/")
    change(gm, ford, text="Very wet.")
    assert waiting(player) == {"Ford": "Changed"}
    player.page(path_of(ford))
    press(gm, ford, "comment", text="And cold.")
    assert waiting(player) == {"Ford": "New comments"} and not waiting(gm.invite())


def test_the_returning_player_reads_the_recap_their_heros_fate_and_what_was_revealed(gm, player, ann, bo):
    odo = write(gm, "Odo", "A carter.", gm_notes="He is a spy.")
    gm.do("damage", who=[ann, bo], hp=61)
    player.page(path_of(odo))
    assert NEWS not in player.page("")
    gm.do("end_night")
    assert NEWS in player.page("")
    Sheet(gm, "journal/recap/").save(text="A hard night.")
    press(gm, odo, "reveal", seen=saving.stamp(odo.gm_notes))
    page = player.get("journal/since/")
    assert all(words in page.text for words in ("A hard night.", "Ann is Incapacitated"))
    assert "Bo is" not in page.text and "He is a spy." in page.context["reveals"][0].html
    write(gm, "Later")
    player.send("journal/since/", until=re.search('name="until" value="(.*?)"', page.text)[1])
    assert waiting(player) == {"Later": "New"} and "Ann is" not in player.page("journal/since/")


def test_secrets_mark_nothing_for_a_player(gm, player, other_player):
    ford = write(gm, "Ford", "Wet.", gm_notes="A troll lives under it.")
    player.page(path_of(ford))
    ford = change(gm, ford, gm_notes="Two trolls live under it.")
    write(gm, "Plot", visibility="gm"), write(other_player, "Diary", visibility="private")
    change(gm, write(gm, "Slip"), visibility="gm"), add_herb(gm, "Moonwort", hidden=True)
    press(gm, ford, "reveal", seen=saving.stamp(ford.gm_notes))
    change(gm, ford, text="Wet.", gm_notes=ford.gm_notes)
    assert not waiting(player) and not waiting(gm) and NEWS not in player.page("")


def test_neither_a_poll_nor_a_redraw_nor_view_as_writes_anything(gm, player):
    ford = write(gm, "Ford")
    gm.send("view-as/", player=player.member.pk)
    with CaptureQueriesContext(connection) as queries:
        player.get("poll/", seen=0)
        player.client.get(ford.get_absolute_url(), headers={"X-Redraw": "1"})
        assert "Ford" in gm.page("journal/since/") and "Ford" in gm.page(path_of(ford))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert gm.send("journal/since/", until="2999-01-01").status_code == 403 and waiting(player)


def test_comments_are_text_are_found_and_go_with_their_page(gm, player, other_player):
    ford = write(gm, "Ford")
    press(player, ford, "comment", text="<b>Šalvěj</b>\r\nhere")
    assert said(other_player, ford) == ["&lt;b&gt;Šalvěj&lt;/b&gt;\nhere"]
    assert found(other_player, "salvej") == ["Ford"]
    change(gm, ford, visibility="gm")
    press(gm, ford, "comment", text="A trap")
    assert found(player, "salvej") == [] and press(player, ford, "comment", text="Hm").status_code == 404
    change(gm, ford, visibility="everyone")
    assert (len(said(player, ford)), len(said(gm, ford)), found(player, "trap")) == (1, 2, [])


def test_what_befell_a_hero_on_the_road_is_in_order_of_time(gm, player, ann, bo):
    gm.do("travel", start="ready", km=2000, provided=True)
    gm.do("effect", who=ann, condition="dying", time="60h")
    gm.do("afflict", who=ann, to=gm.affliction("bog_fever"))
    gm.do("go_on", dice="95")
    assert [line.story for line in player.get("journal/since/").context["lines"]][-2:] == ["saved", "died"]


def test_a_link_in_a_comment_leads_to_its_page(gm, player):
    ford, mill = write(gm, "Ford"), write(gm, "Mill")
    press(player, ford, "comment", text="Try the [[Mill]].")
    address = re.search(r'href="(.*?)">Mill</a>', said(gm, ford)[0])[1]
    assert gm.client.get(address).url == mill.get_absolute_url()


def test_a_refused_comment_is_kept_and_only_its_author_or_a_gm_deletes_one(gm, player, other_player):
    ford = write(gm, "Ford")
    refused = press(player, ford, "comment", text="x" * 2001).text
    assert "at most 2000" in refused and "x" * 2001 in refused and not Comment.objects.exists()
    for seat, status in ((other_player, 403), (player, 302), (gm, 302)):
        press(player, ford, "comment", text=f"Wet, {seat.member.pk}")
        assert press(seat, ford, "comment/delete", comment=Comment.objects.last().pk).status_code == status
    assert len(said(gm, ford)) == 1


def test_a_comment_gives_no_secret_away(gm, player):
    ford = write(gm, "Ford", visibility="gm")
    readers = re.search(r'name="readers" value="(.*?)"', gm.page(path_of(ford)))[1]
    change(gm, ford, visibility="everyone")
    for sent in ({"text": "A trap", "readers": readers}, {"text": "> [!secret]\n> A trap"}):
        refused = press(gm, ford, "comment", **sent).text
        assert "A trap" in refused and 'name="readers" value="everyone"' in refused
    press(gm, ford, "comment", text="Ask [[The witch|her]].", readers="everyone")
    assert said(player, ford) == ["Ask her."]


def test_a_comment_is_handed_back_when_its_page_has_gone(gm, player):
    ford = change(gm, write(gm, "Ford"), visibility="gm")
    assert "Mind the eels" in press(player, ford, "comment", text="Mind the eels").text


def test_a_merge_keeps_comments_for_those_who_could_read_them(gm, player):
    kept, twin, hidden = (add_herb(gm, name) for name in ("Reed", "Rede", "Read"))
    press(gm, twin, "comment", text="Open"), press(gm, hidden, "comment", text="Hidden")
    change(gm, hidden, hidden=True)
    merge(gm.member, twin.pk, kept.pk), merge(gm.member, hidden.pk, kept.pk)
    readable = [Comment.objects.visible_to(seat.member).filter(topic__herb=kept) for seat in (gm, player)]
    assert [sorted(one.text for one in some) for some in readable] == [["Hidden", "Open"], ["Open"]]


def test_an_import_brings_the_comments_and_nothing_unread(gm, player):
    press(player, write(player, "Ford"), "comment", text="Mind the eels")
    archive = BytesIO(b"".join(gm.client.get(gm.campaign.url("export_zip")).streaming_content))
    copy = Seat(import_campaign(UserFactory(), archive))
    assert said(copy, Entry.objects.get(campaign=copy.campaign)) == ["Mind the eels"]
    assert found(copy, "eels") == ["Ford"] and not Unread.objects.filter(member__campaign=copy.campaign)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_sample_has_a_night_to_catch_up_on(db, ruleset):
    gm = sample_gm(ruleset)
    missed = gm.get("journal/since/").context
    assert NEWS in gm.page("") and missed["recaps"] and missed["reveals"]
    assert 'unread">' in gm.page("herbs/") and Comment.objects.count() == 2


def test_what_a_gm_said_under_a_page_that_was_shared_by_a_slip_is_hidden_with_it(gm, player, other_player):
    ford = write(gm, "Ford")
    press(gm, ford, "comment", text="A trap")
    change(gm, ford, visibility="chosen", chosen=[player.member.pk])
    change(gm, ford, visibility="everyone")
    assert [said(seat, ford) for seat in (gm, player, other_player)] == [["A trap"], ["A trap"], []]
    assert found(other_player, "trap") == []
