import re

import pytest

from campaign.models import Event
from campaign.models.state import state_models
from campaign.time.clock import HOUR
from tests.seat import Seat, complaints

REST = {"time": "8h", "scene": "safe", "activity": "rest"}


def test_the_same_form_sent_twice_has_one_effect(gm, ann):
    first, second = (gm.post("damage", who=ann, hp=10, key="once") for _ in range(2))
    assert first.url == second.url
    assert gm.patient("Ann").hp == 50


def test_the_same_key_with_other_data_comes_back_filled_in_under_a_new_key(gm, ann):
    gm.do("damage", who=ann, hp=10, key="once")
    page = gm.post("damage", who=ann, hp=7, key="once").text
    assert 'value="7"' in page
    assert re.search(r'name="key" value="(.+?)"', page)[1] != "once"
    assert gm.patient("Ann").hp == 50


def test_of_two_players_who_reach_for_the_last_bandage_one_gets_it(gm, player, other_player, ann, bo):
    player.do("add_item", who=ann, name="bandages", count=1)
    other_player.edit("edit_item", who=bo, item=bo.items[1], count=0)
    gm.do("bleed", who=ann, rate=2)
    player.do("stanch", who=ann, by=ann, **{"with": "bandage"})
    gm.do("bleed", who=ann, rate=2)
    assert "there is none" in other_player.refused("stanch", who=ann, by=bo, **{"with": "bandage"})


def test_two_gms_who_press_next_round_on_the_same_round_tick_once(gm, ann):
    second, drawn_at = gm.invite(is_gm=True), gm.campaign.clock
    gm.do("bleed", who=ann, rate=3)
    gm.do("next_round", count=1, clock=drawn_at)
    assert "The clock has moved" in second.refused("next_round", count=1, clock=drawn_at)
    assert gm.patient("Ann").hp == 57


def test_open_tabs_move_nothing(gm, player, ann):
    gm.do("bleed", who=ann, rate=3)
    gm.do("next_round", count=1)
    before = gm.state()
    for _ in range(6):
        player.get("poll/")
        player.page()
    assert gm.state() == before


def test_four_rest_for_eight_hours_and_the_clock_moves_eight_hours(gm):
    for name in "ABCD":
        gm.do("new_character", name=name, body=50)
    start = gm.campaign.clock
    gm.do("rest", **REST)
    assert gm.campaign.clock - start == 8 * HOUR


def test_a_poll_says_stale_only_after_a_change(gm, player, ann):
    seen = gm.campaign.revision
    assert "HX-Trigger" not in player.get("poll/", seen=seen)
    gm.do("damage", who=ann, hp=1)
    assert "stale" in player.get("poll/", seen=seen)["HX-Trigger"]


@pytest.mark.parametrize(("slug", "fields"), [("damage", {"hp": 110}), ("bleed", {"rate": 11}), ("kill", {})])
def test_an_entry_that_starts_dying_or_kills_asks_first(gm, ann, slug, fields):
    assert "Are you sure?" in gm.refused(slug, who=ann, confirmed=None, **fields)
    gm.do(slug, who=ann, **fields)
    assert gm.patient("Ann").conditions & {"dying", "dead"}


def test_an_ordinary_hit_does_not_ask(gm, ann):
    gm.do("damage", who=ann, hp=109, confirmed=None)
    assert gm.patient("Ann").hp == -49


def test_a_player_who_posts_the_gms_fields_changes_nothing_by_them(gm, player, other_player):
    player.do("new_character", name="Sly", body=50, hidden=True, owner=other_player.member, foe=True)
    sly = gm.character("Sly")
    assert (sly.hidden, sly.foe, sly.owner_id) == (False, False, player.member.pk)
    player.do("critical", who=sly, penalty=30, killed=True)
    player.do("injure", who=sly, penalty=40, treated=True, time_left="1r")
    assert not gm.character("Sly").dead
    assert [(injury.treated, injury.earned) for injury in gm.patient("Sly").injuries] == [(False, 0)] * 2


@pytest.mark.parametrize("slug", ["heal", "kill", "scene", "correct", "house_rules", "rest", "next_round"])
def test_a_player_cannot_take_the_gms_actions(player, ann, slug):
    assert player.refused(slug, who=ann, hp=5, count=1, **REST) == "403"


def test_a_house_rule_lets_players_move_the_clock_but_never_set_the_scene(gm, player):
    gm.edit("house_rules", players_move_clock=True)
    player.do("rest", **REST | {"scene": "haven"})
    assert gm.campaign.scene == "safe"
    assert "Only the GM" in player.refused("next_round", count=1)


def test_a_player_cannot_harm_or_act_as_anothers_character(player, ann, bo):
    assert "not yours" in player.refused("damage", who=bo, hp=5)
    assert "not yours" in player.refused("treat_bleeding", who=ann, by=bo)
    assert player.refused("edit_sheet", who=bo, name="Mine") == "404"


def test_another_campaigns_ids_reach_nothing(gm, ann):
    elsewhere = Seat.as_gm()
    assert "no longer there" in elsewhere.refused("damage", who=ann, hp=5)
    assert elsewhere.refused("add_item", who=ann, name="Rope", count=1) == "404"
    assert elsewhere.undo(gm.latest).status_code == 404
    assert elsewhere.get(f"characters/{ann.pk}/").status_code == 404


def test_htmx_gets_the_result_and_a_refusal_as_200(gm, ann):
    gm.client.defaults["HTTP_HX_REQUEST"] = "true"
    done, refused = gm.post("damage", who=ann, hp=5), gm.post("damage", who=ann, hp="x")
    assert (done["HX-Retarget"], "Ann takes 5 damage" in done.text) == ("#result", True)
    assert (refused.status_code, "<html" in refused.text) == (200, False)
    assert "whole number" in complaints(refused)


def test_without_javascript_the_page_comes_back_with_the_result(gm, ann):
    response = gm.post("damage", who=ann, hp=5, next=ann.get_absolute_url())
    assert response.url.startswith(ann.get_absolute_url())
    assert "Ann takes 5 damage" in gm.client.get(response.url).text


@pytest.mark.parametrize("url", ["//example.org/", "javascript:alert(1)", "/c/1/\r\nX: y", "http://["])
def test_the_way_back_never_leaves_the_campaign(gm, ann, url):
    assert gm.post("damage", who=ann, hp=5, next=url).url == f"{gm.url}?done={gm.latest.pk}"


def test_the_chronicle_filters_by_character(gm, ann, bo):
    gm.do("damage", who=ann, hp=5)
    gm.do("damage", who=bo, hp=7)
    page = gm.page("chronicle/", who=bo)
    assert "Bo takes 7" in page
    assert "Ann takes" not in page


def test_older_events_are_on_further_pages(gm, ann):
    first = Event.objects.order_by("pk").first()
    for _ in range(51):
        gm.do("damage", who=ann, hp=1)
    assert "Ann joins" not in gm.page("chronicle/")
    assert "Ann joins" in gm.page("chronicle/", before=first.pk + 2)


def test_a_post_is_refused_with_the_obstacle_that_its_dialog_shows(gm):
    assert "No roll is awaited." in gm.page("do/answer/")
    assert "No roll is awaited." in gm.refused("answer")


def test_every_link_can_read_as_none_while_its_row_is_in_the_bin():
    links = [model._meta.get_field(name) for model in state_models() for name in model.linked]
    assert links and [str(field) for field in links if not field.null] == []
