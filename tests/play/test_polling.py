import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Member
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
def test_the_next_poll_is_turned_away_once_access_has_ended(gm, player, ending):
    seen, (status, end) = gm.campaign.revision, ENDINGS[ending]
    assert [poll(player, seen).status_code for _ in range(2)] == [204, 204]
    end()
    assert poll(player, seen).status_code == status


def test_only_so_many_pollers_are_remembered(gm, monkeypatch):
    monkeypatch.setattr(polling, "MOST_POLLERS", 2)
    for _ in range(3):
        gm.invite().get("poll/")
    assert len(polling._POLLERS) <= 2
