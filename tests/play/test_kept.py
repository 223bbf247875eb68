"""Parts of pages that are drawn once."""

import pytest
from django.template import Context, Template

from campaign.accounts.membership import set_rank
from campaign.models import Member
from campaign.templatetags import kept
from tests.seat import Seat

# As the product has it, before `check_kept_parts` replaces it.
RENDER = kept.Kept.render


@pytest.fixture
def draw(monkeypatch, gm):
    monkeypatch.setattr(kept.Kept, "render", RENDER)

    def drawing(inside):
        template = Template(f"{{% kept key %}}{{{{ word }}}}{inside}{{% endkept %}}")
        seat = {"member": gm.member, "campaign": gm.campaign, "csrf_token": "t", "seats": Member.objects}
        return lambda word, **values: template.render(Context(seat | {"word": word} | values))[0]

    return drawing


def test_a_part_is_kept_for_one_key_and_one_role_in_one_campaign(draw, gm, player):
    part = draw("")
    assert [part("a", key=1), part("b", key=1), part("c", key=2)] == ["a", "a", "c"]
    assert part("d", key=1, member=player.member) == "d"
    assert part("e", key=1, member=gm.invite().member) == "d"
    assert part("f", key=1, campaign=Seat.as_gm().campaign) == "f"


def test_a_part_cannot_tell_who_reads_it(gm):
    part = Template("{% kept %}{{ member.is_gm }} {{ member.name }}{{ user.username }}{% endkept %}")
    seat = {"member": gm.member, "campaign": gm.campaign, "user": gm.member.user}
    assert part.render(Context(seat)) == "True "


def test_a_gm_who_is_made_a_player_gets_nothing_that_was_kept_for_them(monkeypatch, gm, ann):
    monkeypatch.setattr(kept.Kept, "render", RENDER)
    second = gm.invite(is_gm=True)
    gm.do("note", text="The guide is a traitor.", secret=True)
    harm = f"do/harm/?who={ann.pk}"
    assert "traitor" in second.page() and harm in second.page()
    set_rank(gm.member, second.member, is_gm=False)
    assert "traitor" not in second.page() and harm not in second.page()


def test_players_who_share_parts_get_buttons_for_their_own_hero_only(monkeypatch, gm, player, ann):
    monkeypatch.setattr(kept.Kept, "render", RENDER)
    other, harm = gm.invite(), f"do/harm/?who={ann.pk}"
    for scene in ("fight", "safe"):
        gm.do("scene", scene=scene)
        assert [harm in seat.page() for seat in (player, other, player)] == [True, False, True]


@pytest.mark.parametrize("inside", ["{% action_keys %}", "{{ seats.count }}"])
def test_a_part_with_a_form_or_a_query_is_not_kept(draw, inside):
    part = draw(inside)
    assert [part("a"), part("b")] == ["a", "b"]


def test_the_store_is_bounded(draw, monkeypatch):
    monkeypatch.setattr(kept, "MOST_BYTES", 2000)
    part = draw("")
    for number in range(100):
        part("a", key=number)
    assert len(kept.STORE.parts) <= 10


def test_a_fingerprint_outlasts_only_what_befalls_others(gm, ann, bo):
    def prints():
        return [one.fingerprint for one in gm.party.characters]

    before = prints()
    gm.do("damage", who=ann, hp=1)
    after = prints()
    assert (after[0] == before[0], after[1] == before[1]) == (False, True)
    gm.rest("1h")
    assert prints()[1] != after[1]
