import io
import zipfile

import pytest

from campaign.models import Event
from characters.models import Character
from herbarium.models import Area, Herb
from herbarium.topics import save_herb
from tests.archive.story import exported
from tests.chronicle.correction import correct, fingerprint
from tests.seat import complaints


def test_undo_restores_the_state_and_a_second_undo_does_nothing_more(gm, ann):
    gm.do("damage", who=ann, hp=5)
    before = gm.state()
    hit = gm.do("critical", who=ann, hp=20, rate=3, penalty=30, condition="stunned")
    for _ in range(2):
        gm.undo(hit)
        assert gm.state() == before
    assert "undone" in gm.page()


def test_redo_uses_the_same_dice(gm, ann, bo):
    gm.do("injure", who=ann, penalty=30)
    treatment = gm.do("treat_injury", who=ann, by=bo, injury=gm.patient("Ann").injuries[0])
    after, told = gm.state(), gm.told()
    gm.undo(treatment)
    gm.redo(treatment)
    assert (gm.state(), gm.told()) == (after, told)


def test_an_event_can_be_undone_past_later_ones_about_others(gm, ann, bo):
    hit = gm.do("damage", who=ann, hp=5)
    gm.do("damage", who=bo, hp=7)
    gm.undo(hit)
    assert (gm.patient("Ann").hp, gm.patient("Bo").hp) == (60, 43)


def test_a_blocked_undo_lists_the_later_actions_and_offers_the_gm_a_rewind(gm, ann, bo):
    before = gm.state()
    wound = gm.do("bleed", who=ann, rate=2)
    gm.do("next_round", count=1)
    last = gm.do("damage", who=bo, hp=7)
    assert "Bo takes 7" in gm.undo(wound).text
    assert gm.patient("Ann").hp == 58
    gm.undo(wound, through=last.pk)
    assert gm.state() == before


def test_a_rewind_asks_again_if_more_has_happened_since(gm, ann):
    first, second = gm.do("damage", who=ann, hp=1), gm.do("damage", who=ann, hp=2)
    gm.do("damage", who=ann, hp=4)
    assert "Rewind 3 actions" in gm.undo(first, through=second.pk).text
    assert gm.patient("Ann").hp == 53


def test_rewound_events_are_redone_in_their_order(gm, ann):
    first, second = (
        gm.do("injure", who=ann, penalty=10),
        gm.do("rest", time="1d", scene="safe", activity="rest"),
    )
    after = gm.state()
    gm.undo(first, through=second.pk)
    gm.redo(second)
    assert gm.state() == after
    gm.undo(second)
    gm.undo(first)
    gm.redo(first)
    gm.redo(second)
    assert gm.state() == after


def test_one_redo_brings_back_all_that_one_rewind_took(gm, ann):
    hits = [gm.do("damage", who=ann, hp=hp) for hp in (1, 2, 4, 8)]
    gm.undo(hits[0], through=hits[-1].pk)
    gm.redo(hits[0])
    assert gm.patient("Ann").hp == 45
    correct(gm, hits[0], hp=11)
    assert gm.patient("Ann").hp == 35


def test_a_players_tap_after_a_rewind_does_not_end_the_redo(gm, player, ann):
    player.do("add_counter", who=ann, name="Arrows", value=9)
    wound, rounds = gm.do("bleed", who=ann, rate=2), gm.do("next_round", count=3)
    gm.undo(wound, through=rounds.pk)
    player.do("count", who=ann, counter=gm.character("Ann").counters[0], by=-1)
    rewound = gm.state()
    assert f"chronicle/{wound.pk}/redo/" in gm.page("chronicle/")
    assert gm.redo(wound).status_code == 302
    assert (gm.patient("Ann").hp, gm.character("Ann").counters[0].value) == (54, 8)
    gm.undo(Event.objects.get(action="correction"))
    assert gm.state() == rewound


def test_a_redo_that_would_change_later_play_shows_it_first(gm, ann):
    hit = gm.do("damage", who=ann, hp=5)
    gm.undo(hit)
    gm.do("damage", who=ann, hp=7)
    asked = gm.redo(hit)
    assert (gm.patient("Ann").hp, "<strong>48</strong>" in asked.text) == (53, True)
    gm.send(f"chronicle/{hit.pk}/redo/", agreed=fingerprint(asked))
    assert gm.patient("Ann").hp == 48


def test_a_redo_that_no_longer_fits_says_why_and_waits(gm, ann):
    hit, heal = gm.do("damage", who=ann, hp=5), gm.do("heal", who=ann, hp=2)
    gm.undo(heal)
    gm.undo(hit)
    assert "Ann has lost no HP" in complaints(gm.redo(heal))
    gm.redo(hit)
    gm.redo(heal)
    assert gm.patient("Ann").hp == 57


def test_a_player_leaves_a_late_redo_to_the_gm(gm, player, ann):
    hit = player.do("damage", who=ann, hp=5)
    player.undo(hit)
    gm.do("damage", who=ann, hp=7)
    assert "The GM can bring it back" in complaints(player.redo(hit))
    assert gm.patient("Ann").hp == 53


@pytest.mark.parametrize(
    ("slug", "values"),
    [
        ("note", {"text": "Zagreth is the traitor"}),
        ("new_character", {"name": "Zagreth", "body": 30}),
        ("add_foes", {"name": "Zagreth", "hp": 30, "count": 2}),
        ("add_area", {"name": "Zagreth", "environment": "Forest", "vegetation": "abundant"}),
        ("end_night", {"name": "Zagreth"}),
        ("forage", {"name": "Zagreth", "kind": "mending", "dice": "90"}),
    ],
)
def test_what_a_gm_undoes_is_gone_for_players(gm, player, ann, slug, values):
    def leaks():
        paths = ("", "chronicle/", "characters/", "bin/", "journal/timeline/", "journal/recap/")
        pages = {path: player.page(path, done=slip.pk) for path in paths}
        pages["search"] = player.page("search/", q="zagr")
        with zipfile.ZipFile(io.BytesIO(exported(player))) as export:
            pages |= {name: export.read(name).decode(errors="replace") for name in export.namelist()}
        return [where for where, text in pages.items() if "reth" in text]

    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    slip = gm.do(slug, by=ann, area=gm.party.all(Area)[0], **values)
    assert "chronicle/" in leaks()
    gm.undo(slip)
    assert leaks() == []
    assert "Zagreth" in gm.page("chronicle/")


def test_what_a_player_undid_stays_in_their_chronicle(player, ann):
    player.undo(player.do("damage", who=ann, hp=5))
    assert "Ann takes 5 damage" in player.page("chronicle/")


@pytest.mark.parametrize(("description", "left"), [("Bitter", ["Bitter"]), ("", [])])
def test_undoing_a_find_bins_its_herb_unless_it_has_been_written_about(gm, player, ann, description, left):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    find = gm.do("forage", by=ann, area=gm.party.all(Area)[0], kind="mending", name="Knit", dice="90")
    save_herb(player.member, Herb.objects.get(), description=description)
    gm.undo(find)
    assert gm.character("Ann").doses == []
    assert [herb.description for herb in Herb.objects.visible_to(player.member)] == left
    gm.redo(find)
    assert [dose.herb.description for dose in gm.character("Ann").doses][:1] == [description]


def test_a_roll_that_read_a_character_is_in_the_way_of_what_it_read(gm, ann):
    hit = gm.do("damage", who=ann, hp=40)
    gm.do("roll", who=ann, skill="nature", difficulty=0)
    assert "Rewind" in gm.undo(hit).text


def test_a_player_undoes_only_their_own_latest_action_and_only_without_dice(gm, player, ann):
    roll = player.do("roll", who=ann, skill="nature", difficulty=0)
    assert "only if it rolled no dice" in complaints(player.undo(roll))
    assert "your own" in complaints(player.undo(gm.do("damage", who=ann, hp=1)))
    player.undo(player.do("damage", who=ann, hp=5))
    assert gm.patient("Ann").hp == 59


def test_a_player_cannot_redo_what_the_gm_undid(gm, player, ann):
    windfall = player.do("add_item", who=ann, supply="kit", count=99)
    gm.undo(windfall)
    assert player.redo(windfall).status_code == 404
    assert not gm.character("Ann").items


def test_undoing_a_new_character_bins_them_with_their_sheet_and_prose(gm, ann):
    Character.objects.update(notes="Born in the fens")
    gm.undo(gm.latest)
    assert gm.party.characters == []
    gm.do("unbin_character", who=ann)
    assert (gm.patient("Ann").hp, gm.character("Ann").notes) == (60, "Born in the fens")


def test_events_without_a_record_stay_readable_and_cannot_be_undone(gm, ann):
    hit = gm.do("damage", who=ann, hp=5)
    Event.objects.update(schema="")
    assert "Ann takes 5 damage" in gm.page()
    assert "can no longer be undone" in complaints(gm.undo(hit))


def partly_treated(gm, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    return gm.do("treat_bleeding", who=ann, by=bo, dice="40", **{"with": "bandage"})


def test_a_complication_is_the_gms_to_choose_and_is_undone_with_its_event(gm, other_player, ann, bo):
    treatment = partly_treated(gm, ann, bo)
    assert "Complication: Weary" in gm.page()
    assert "Complication" not in other_player.page()
    assert "no longer open" in complaints(other_player.choose(treatment, "weary"))
    gm.choose(treatment, "weary")
    assert (gm.patient("Ann").weary, gm.character("Bo").carries("bandage")) == (True, 1)
    gm.undo(treatment)
    assert (gm.patient("Ann").weary, gm.patient("Ann").flowing) == (False, 2)


def test_a_complication_comes_too_late_once_something_builds_on_the_result(gm, ann, bo):
    treatment = partly_treated(gm, ann, bo)
    gm.do("damage", who=ann, hp=1)
    assert "too late" in complaints(gm.choose(treatment, "weary"))
