import re

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.accounts.membership import set_rank
from campaign.accounts.models import User
from campaign.journal.saving import create_entry
from campaign.models import Campaign, Member
from campaign.models.prepared import sharing
from campaign.play.party import Party
from campaign.templatetags.kept import STORE
from campaign.views import polling


def poll(seat, seen):
    return seat.client.get(seat.url, {"seen": seen}, headers={"X-Redraw": "1"})


def test_the_table_answers_only_a_stale_poll_with_its_redraw(gm, player):
    seen = gm.campaign.revision
    assert poll(player, seen).status_code == 204
    gm.do("note", text="The bridge is down.")
    answer = poll(player, seen)
    assert "The bridge is down." in answer.text and answer["X-Revision"] == str(seen + 1)


def test_pages_are_asked_to_poll_sooner_only_in_a_fight(gm):
    assert "X-Poll-Again" not in gm.get("poll/")
    gm.do("scene", scene="fight")
    for answer in (gm.get("poll/"), poll(gm, 0), poll(gm, gm.campaign.revision)):
        assert int(answer["X-Poll-Again"]) <= 750


def test_a_second_empty_poll_takes_one_query_and_says_the_same(gm, player, django_assert_num_queries):
    gm.do("scene", scene="fight")
    Campaign.objects.update(showing=1)
    seen = gm.campaign.revision
    first = poll(player, seen)
    with django_assert_num_queries(1):
        second = poll(player, seen)
    assert second.status_code == 204
    for header in ("X-Showing", "X-Poll-Again", "Cache-Control"):
        assert second[header] == first[header]
    assert player.get(seen=seen).status_code == 200


# None of these raises the revision, which would send the poll the whole way for that reason.
ENDINGS = {
    "signed out": (401, lambda: Session.objects.all().delete()),
    "expired": (401, lambda: Session.objects.update(expire_date=timezone.now().replace(2020, 1, 1))),
    "new password": (401, lambda: User.objects.update(password="another")),
    "deactivated": (401, lambda: User.objects.update(is_active=False)),
    "removed": (404, lambda: Member.objects.filter(is_gm=False).update(user=None)),
    "campaign deleted": (404, lambda: Campaign.objects.update(deleted=timezone.now())),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("behind", [0, 1])
def test_the_next_poll_is_turned_away_once_access_has_ended(gm, player, ending, behind):
    seen, (status, end) = gm.campaign.revision, ENDINGS[ending]
    assert [poll(player, seen).status_code for _ in range(2)] == [204, 204]
    end()
    assert poll(player, seen - behind).status_code == status


def test_a_known_tabs_redraw_is_the_same_without_signing_in_again(gm, player, ann):
    def redraw():
        with CaptureQueriesContext(connection) as made:
            page = re.sub(r'(?<="csrfmiddlewaretoken" value=")\w+', "", poll(player, 0).text)
        read = [table for table in tables if any(f'SELECT "{table}".' in query["sql"] for query in made)]
        return page, read

    tables = ["django_session", "accounts_user"]
    (first, read_first), (second, read_second) = redraw(), redraw()
    assert (read_first, read_second) == (tables, [])
    assert "Ann" in first and first == second


def test_only_so_many_pollers_are_remembered(gm, monkeypatch):
    monkeypatch.setattr(polling, "MOST_POLLERS", 2)
    for _ in range(3):
        gm.invite().get("poll/")
    assert len(polling._POLLERS) <= 2


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(polling, "time", lambda: 0)


def loads_characters(seat):
    with CaptureQueriesContext(connection) as made:
        assert "Ann" in poll(seat, 0).text
    return any('"characters_character"."name"' in query["sql"] for query in made)


def test_redraws_share_their_rows_for_one_revision_and_a_moment(at_once, monkeypatch, gm, player, ann):
    assert [loads_characters(gm), loads_characters(player)] == [True, False]
    gm.do("damage", who=ann, hp=1)
    assert [loads_characters(player), loads_characters(gm)] == [True, False]
    monkeypatch.setattr(polling, "time", lambda: polling.SHARED_SECONDS)
    assert loads_characters(gm)


def test_shared_rows_give_each_reader_only_what_they_may_see(at_once, gm, player, ann):
    second, other = gm.invite(is_gm=True), gm.invite()
    gm.do("note", text="The guide is a traitor.", secret=True)
    gm.do("new_character", name="Lurker", body=30, hidden=True)
    diary = create_entry(player.member, "Diary", "", visibility="private")
    type(diary).objects.update(pinned=True)

    def secrets_of(seat):
        redraw = poll(seat, 0).text
        return [word for word in ("traitor", "Lurker", "Diary") if word in redraw]

    assert [secrets_of(seat) for seat in (player, second, other)] == [["Diary"], ["traitor", "Lurker"], []]
    set_rank(gm.member, second.member, is_gm=False)
    assert [secrets_of(seat) for seat in (gm, second)] == [["traitor", "Lurker"], []]


def test_a_part_that_reads_a_shared_answer_is_not_kept(gm, ann):
    def count():
        return len(Party.of(gm.member).characters)

    part = Template("{% kept %}{{ count }}{% endkept %}")
    with sharing({}):
        count()
        assert part.render(Context({"member": gm.member, "campaign": gm.campaign, "count": count})) == "1"
    assert part.nodelist[0] not in [node for node, _ in STORE.parts]
