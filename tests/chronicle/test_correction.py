import html
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from campaign.chronicle.correction import Correction
from campaign.models import Event, Line
from campaign.play.script import Script
from campaign.time.clock import DAY
from health.darkmaster.afflictions.models.affliction import Affliction
from health.models import Reminder, Unfinished
from herbarium.models import Area, Herb
from herbarium.topics import save_herb
from tests.chronicle.correction import correct, fingerprint, preview
from tests.sample import sample_gm
from tests.seat import Seat, complaints


@pytest.fixture
def bleed(gm, ann):
    """Bleeding 5, which should have been 3, and four rounds of it."""
    event = gm.do("bleed", who=ann, rate=5)
    gm.do("next_round", count=4)
    return event


def everything(gm):
    events = Event.objects.visible_to(gm.member).exclude(action="correction").order_by("pk")
    return gm.state(), [(event.pk, event.stands, event.changes, gm.told(event)) for event in events]


def fever(gm):
    return next(one for one in gm.party.all(Affliction) if one.key == "bog_fever")


def test_later_actions_are_played_again_from_the_corrected_figure(gm, bleed):
    correction = correct(gm, bleed, rate=3)
    assert (gm.patient("Ann").flowing, gm.patient("Ann").hp) == (3, 48)
    assert "HP lost each round 5 → 3" in gm.told(correction)


def test_the_form_opens_as_it_was_entered(gm, bleed):
    assert 'name="rate" value="5"' in gm.page(f"chronicle/{bleed.pk}/correct/")


def test_the_preview_shows_the_differences_and_saves_nothing(gm, bleed):
    before = everything(gm), gm.campaign.revision, Event.objects.count(), Line.objects.count()
    gm.page(f"chronicle/{bleed.pk}/correct/")
    page = preview(gm, bleed, rate=3).text
    assert "<strong>40</strong>" in page
    assert "<strong>48</strong>" in page
    assert "loses 12 HP" in page
    assert "rounds of fighting" not in page
    assert (everything(gm), gm.campaign.revision, Event.objects.count(), Line.objects.count()) == before


def test_only_the_differences_that_were_shown_are_saved(gm, bleed):
    agreed = fingerprint(preview(gm, bleed, rate=3))
    assert "changed since you looked" in complaints(preview(gm, bleed, rate=2, agreed=agreed))
    gm.do("next_round", count=1)
    assert "changed since you looked" in complaints(preview(gm, bleed, rate=3, agreed=agreed))
    assert gm.patient("Ann").flowing == 5


def test_a_correction_sent_twice_counts_once(gm, bleed):
    form = {"rate": 3, "key": "twice", "agreed": fingerprint(preview(gm, bleed, rate=3))}
    assert [preview(gm, bleed, **form).status_code for _ in range(2)] == [302, 302]
    assert Event.objects.filter(action="correction").count() == 1


def test_the_original_stays_readable_and_in_its_place(gm, player, bleed):
    gm.do("end_night")
    correct(gm, bleed, rate=3)
    assert "loses 20 HP" not in player.page("chronicle/")
    page = gm.page("chronicle/", night=1)
    assert page.index("loses 12 HP") < page.index("loses 20 HP") < page.index("The night ends")
    assert "As first entered" in page
    assert not Line.objects.visible_to(player.member).filter(folded__contains="loses 20 hp").exists()


def test_a_correction_is_undone_and_redone(gm, bleed):
    wrong = everything(gm)
    correction = correct(gm, bleed, rate=3)
    right = everything(gm)
    gm.undo(correction)
    assert everything(gm) == wrong
    assert "As first entered" not in gm.page("chronicle/")
    gm.redo(correction)
    assert everything(gm) == right


def test_undoing_a_correction_rewinds_what_was_built_on_it(gm, bleed):
    wrong = gm.state()
    correction = correct(gm, bleed, rate=3)
    later = gm.do("next_round", count=1)
    right = gm.state()
    assert "Rewind 2 actions" in gm.undo(correction).text
    gm.undo(correction, through=later.pk)
    assert gm.state() == wrong
    gm.redo(later)
    assert gm.state() == right


def test_an_action_played_again_is_undone_without_losing_the_correction(gm, bleed):
    rounds = gm.latest
    correction = correct(gm, bleed, rate=3)
    gm.undo(rounds)
    assert (gm.patient("Ann").flowing, gm.patient("Ann").hp) == (3, 60)
    assert "has since been undone" in complaints(gm.undo(correction))
    gm.redo(rounds)
    gm.undo(correction)
    assert gm.patient("Ann").hp == 40


def test_two_corrections_are_undone_in_order(gm, bleed):
    rounds, wrong = gm.latest, everything(gm)
    first, second = correct(gm, bleed, rate=3), correct(gm, rounds, count=2)
    assert gm.patient("Ann").hp == 54
    assert "Undo that one first" in complaints(gm.undo(first))
    gm.undo(second)
    gm.undo(first)
    assert everything(gm) == wrong


def test_harm_moves_to_the_one_who_really_took_it(gm, ann, bo):
    hit = gm.do("damage", who=ann, hp=10)
    gm.do("damage", who=bo, hp=5)
    correct(gm, hit, who=bo)
    assert (gm.patient("Ann").hp, gm.patient("Bo").hp) == (60, 35)


def test_a_later_action_finds_its_wound_when_another_victim_is_spared(gm, ann, bo):
    cut = gm.do("bleed", who=[ann, bo], rate=5)
    gm.edit("correct_wound", who=bo, wound=gm.patient("Bo").wounds[0], stanched=True)
    correct(gm, cut, who=bo)
    assert (gm.patient("Ann").wounds, gm.patient("Bo").stanched) == ([], 5)


def test_each_later_roll_keeps_its_own_dice(gm, ann, bo):
    sick = gm.do("afflict", who=ann, to=fever(gm), cared_for=True)
    gm.do("afflict", who=bo, to=fever(gm), cared_for=True)
    night = gm.do("rest", time="16h", scene="safe", activity="rest", dice="90 10 11")
    other = next(one for one in gm.party.all(Affliction) if one.time and not one.dying_time)
    correct(gm, sick, to=other, left="1h", level=1, cared_for=None)
    night.refresh_from_db()
    assert [(key[-3:-1], value) for key, _, value, _ in night.faces] == [("Bo", 10), ("Bo", 11)]


def test_the_server_rolls_a_die_that_a_later_action_newly_needs(gm, ann):
    gm.do("afflict", who=ann, to=fever(gm))
    first, second = gm.rest("1h"), gm.rest("1h")
    assert "0 undone" in gm.told(correct(gm, first, time="15h"))
    assert "Ann’s save" in gm.told(second)


def test_the_form_and_the_preview_need_no_write_lock(transactional_db, gm, bleed, bo):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has one lock for every campaign.")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "Show the differences" in gm.page(f"chronicle/{bleed.pk}/correct/")
        joined = Event.objects.filter(action="new_character").first()
        assert fingerprint(preview(gm, joined, bandages=4))


@pytest.mark.parametrize(
    ("slug", "values", "flowing"), [("note", {"text": "Rain"}, 3), ("next_round", {"count": 1}, 5)]
)
def test_an_action_taken_while_a_correction_is_worked_out_is_not_lost(
    gm, bleed, monkeypatch, slug, values, flowing
):
    agreed, play_all, meanwhile = fingerprint(preview(gm, bleed, rate=3)), Correction.play_all, []

    def interrupted(correction, data):
        if not meanwhile:
            meanwhile.append(Script(gm.member).do(slug, **values))
        return play_all(correction, data)

    monkeypatch.setattr(Correction, "play_all", interrupted)
    preview(gm, bleed, rate=3, agreed=agreed)
    assert (gm.patient("Ann").flowing, gm.patient("Ann").hp) == (flowing, 48 if flowing == 3 else 35)


@pytest.mark.parametrize("days", [15, 25, 5])
@pytest.mark.parametrize("slug", ["journey", "rest"])
def test_going_on_passes_what_is_left_of_the_corrected_span(gm, ann, slug, days):
    def length(days):
        return {"days": days} if slug == "journey" else {"time": f"{days}d"}

    start = gm.campaign.clock
    Reminder.objects.create(campaign=gm.campaign, at=start + 8 * DAY + 5, text="Ambush")
    span = gm.edit(slug, **length(20))
    gm.edit(slug, **gm.party.all(Unfinished)[0].filled)
    assert gm.campaign.clock == start + 20 * DAY
    correct(gm, span, **length(days))
    assert (gm.campaign.clock, gm.party.all(Unfinished)) == (start + days * DAY, [])


def test_a_mistyped_die_is_corrected(gm, ann):
    save = gm.do("expose", who=ann, to=fever(gm), dice="9")
    assert 'name="dice" value="9"' in gm.page(f"chronicle/{save.pk}/correct/")
    correct(gm, save, dice="90")
    assert gm.patient("Ann").bouts == []


def test_a_die_that_the_corrected_action_newly_needs_is_saved_as_it_was_shown(gm, ann, bo):
    save = gm.do("expose", who=ann, to=fever(gm), dice="90")
    correct(gm, save, who=[ann, bo], dice="90")
    save.refresh_from_db()
    assert save.faces[0][2:] == [90, True]
    assert save.faces[1][0].endswith("Bo)")


def test_a_roll_stays_with_its_roller_when_another_is_added_before_them(gm, ann, bo):
    save = gm.do("expose", who=bo, to=fever(gm), dice="90")
    correct(gm, save, who=[ann, bo])
    save.refresh_from_db()
    assert [(key[-3:-1], value) for key, _, value, typed in save.faces if typed] == [("Bo", 90)]


def test_a_roll_made_by_someone_else_keeps_its_dice(gm, ann, bo):
    save = gm.do("expose", who=bo, to=fever(gm), dice="9")
    correct(gm, save, who=ann)
    assert "Ann’s save against Bog Fever: Failure. d100 9 " in gm.told(save)


def test_later_rolls_keep_their_dice_when_a_name_is_corrected(gm):
    joined = gm.do("new_character", name="Sy", body=30)
    save = gm.do("expose", who=gm.character("Sy"), to=fever(gm), dice="9")
    assert "0 undone" in gm.told(correct(gm, joined, name="Cy"))
    assert "Cy’s save against Bog Fever: Failure. d100 9 " in gm.told(save)


def test_the_nights_dice_go_to_the_one_who_was_really_sick(gm, ann, bo):
    gm.do("new_character", name="Cy", body=30)
    sick = gm.do("afflict", who=ann, to=fever(gm), cared_for=True)
    gm.do("afflict", who=bo, to=fever(gm), cared_for=True)
    night = gm.do("rest", time="16h", scene="safe", activity="rest", dice="90 10 11")
    correct(gm, sick, who=gm.character("Cy"))
    night.refresh_from_db()
    assert [(key[-3:-1], value) for key, _, value, _ in night.faces] == [("Bo", 10), ("Bo", 11), ("Cy", 90)]


def test_what_no_longer_fits_is_skipped_and_the_rest_is_played(gm, ann, bo):
    hit = gm.do("damage", who=ann, hp=10)
    gm.do("damage", who=bo, hp=1)
    heal = gm.do("heal", who=ann, hp=5)
    gm.do("next_round", count=2)
    gm.do("add_item", who=ann, name="Loot", count=3)
    gm.do("damage", who=ann, hp=2)
    gm.edit("edit_sheet", who=bo, level=4)
    gm.do("new_character", name="Cy", body=30)
    gm.edit("house_rules", saves_win_ties=True)
    note, wrong = gm.do("note", text="Rain"), everything(gm)

    page = html.unescape(preview(gm, hit, who=bo).text)
    assert "no longer fits.</strong> Ann has lost no HP." in page
    correction = correct(gm, hit, who=bo)
    undone = Event.objects.visible_to(gm.member).exclude(undone_at=None)
    assert set(undone) == {heal}
    assert (gm.patient("Ann").hp, gm.character("Ann").items[0].count) == (58, 3)
    assert (gm.patient("Bo").hp, gm.patient("Bo").level, gm.patient("Cy").hp) == (39, 4, 30)
    assert gm.campaign.rule("saves_win_ties")
    assert "Ann has lost no HP" in complaints(gm.redo(heal))
    assert gm.told(note) == "Rain"

    right = everything(gm)
    gm.undo(correction)
    assert everything(gm) == wrong
    gm.redo(correction)
    assert everything(gm) == right


def test_a_skip_spares_house_rules_and_what_the_helpers_did_next(db):
    gm = Seat.as_gm("battleaxe")
    for name in ("Ann", "Bo", "Cy"):
        gm.do("new_character", name=name, height="66 in", con=2)
    ann, bo, cy = gm.party.characters
    gm.do("add_dose", who=bo, kind="clotting", count=1)
    hit = gm.do("hit", who=ann, damage=24)
    collapse, stanch = gm.do("collapse", who=ann, how="both"), gm.do("stanch", who=ann, by=bo)
    gm.do("exert", who=bo, cost=2)
    gm.do("next_round", count=1)
    gm.do("hit", who=[bo, cy], damage=1)
    gm.edit("house_rules", players_type_dice=False)
    gm.edit("house_rules", wounds_formula="printed")
    correct(gm, hit, damage=4)
    assert set(Event.objects.visible_to(gm.member).exclude(undone_at=None)) == {collapse, stanch}
    assert (gm.campaign.rule("players_type_dice"), gm.patient("Bo").wounds) == (False, 15)


def test_prose_stays_on_a_character_made_after_the_mistake(gm, bleed):
    gm.do("new_character", name="Cy", body=30)
    cy = type(gm.character("Cy")).objects.filter(name="Cy")
    cy.update(notes="Owes us a boat")
    correct(gm, bleed, rate=3)
    assert list(cy.values_list("notes", "binned")) == [("Owes us a boat", False)]


def test_a_herb_keeps_its_entry_unless_it_was_found_as_something_else(gm, ann):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    find = gm.do("forage", by=ann, area=gm.party.all(Area)[0], kind="mending", name="Knit", dice="90")
    herbs = Herb.objects.visible_to(gm.member).values_list("kind", "description")
    Herb.objects.update(description="Bitter")
    correct(gm, find, dice="89")
    assert list(herbs.all()) == [("mending", "Bitter")]
    correction = correct(gm, find, kind="clotting")
    assert sorted(herbs.all()) == [("clotting", ""), ("mending", "Bitter")]
    gm.undo(correction)
    assert list(herbs.all()) == [("mending", "Bitter")]


@pytest.mark.parametrize(
    ("edit", "shown"), [({"kind": "clotting"}, "Sage (fresh clotting"), ({"name": "Thyme"}, "Thyme")]
)
def test_the_preview_shows_what_a_herb_edited_since_changes_in_a_search(gm, ann, bo, edit, shown):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    sage = save_herb(gm.member, name="Sage", kind="mending", environment="Forest", season="spring")
    first = gm.do("damage", who=ann, hp=1)
    gm.do("forage", by=bo, area=gm.party.all(Area)[0], herb=sage, dice="90")
    save_herb(gm.member, sage, **edit)
    page = preview(gm, first, hp=2).text
    correct(gm, first, hp=2)
    assert shown in page and shown in str(gm.character("Bo").doses[0])


def test_herbs_binned_since_stay_in_the_bin_and_stop_nothing(gm, bleed, bo):
    gm.do("scene", scene="safe")
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    gm.do("forage", by=bo, area=gm.party.all(Area)[0], kind="mending", name="Knit", dice="90")
    sage = save_herb(gm.member, name="Sage", kind="mending", environment="Forest", season="spring")
    gm.do("add_dose", who=bo, herb=sage, count=1)
    Herb.objects.update(binned=True)
    correction = correct(gm, bleed, rate=3)
    assert [dose.name for dose in gm.character("Bo").doses] == ["Knit", "Sage"]
    assert not Herb.objects.visible_to(gm.member).exists()
    gm.undo(correction)
    assert not Herb.objects.visible_to(gm.member).exists()


def test_reinforcements_are_renumbered_and_still_cleared(gm):
    first = gm.do("add_foes", name="Orc", hp=40, count=2)
    gm.do("add_foes", name="Orc", hp=40, count=1)
    correct(gm, first, count=3)
    assert [one.name for one in gm.party.characters] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    gm.do("clear_foes")
    correct(gm, first, count=5)
    assert gm.party.characters == []


def test_players_learn_nothing_from_a_correction_of_a_foes_figures(gm, player):
    gm.do("add_foes", name="Troll", hp=900, count=1)
    hit = gm.do("damage", who=gm.character("Troll"), hp=137)
    correct(gm, hit, hp=173)
    assert not any(
        word in player.page("chronicle/") for word in ("137 d", "173 d", "corrects", "first entered")
    )


def test_a_note_made_public_by_mistake_is_hidden_with_its_first_version(gm, player, ann):
    note = gm.do("note", text="The ferryman lies")
    gm.do("next_round", count=1)
    correct(gm, note, secret=True)
    assert "ferryman" not in player.page("chronicle/")
    assert Event.objects.get(pk=note.pk).at == note.at


def test_the_gm_corrects_a_players_entry_and_a_player_corrects_nothing(gm, player, ann):
    hit = player.do("damage", who=ann, hp=1)
    assert preview(player, hit, hp=2).status_code == 403
    correct(gm, hit, hp=11)
    assert gm.patient("Ann").hp == 49


@pytest.mark.parametrize(
    ("rate", "reason"), [("x", "whole number"), ("9" * 30, "from 1"), (5, "changes nothing")]
)
def test_a_bad_correction_gets_a_message(gm, bleed, rate, reason):
    assert reason in complaints(preview(gm, bleed, rate=rate))


def test_what_is_undone_or_too_old_or_too_far_back_cannot_be_corrected(gm, bleed, monkeypatch):
    rounds = gm.latest
    gm.do("next_round", count=1)
    with monkeypatch.context() as patch:
        patch.setattr("campaign.chronicle.versions.LONGEST_REWIND", 1)
        assert "too many to rewind" in complaints(preview(gm, bleed, rate=3))
    gm.undo(rounds, through=gm.latest.pk)
    assert "has been undone" in complaints(preview(gm, rounds, count=1))
    Event.objects.update(schema="")
    assert "before an import" in complaints(preview(gm, bleed, rate=3))


def test_an_earlier_version_cannot_be_brought_back_by_redo(gm, bleed):
    correct(gm, bleed, rate=3)
    assert gm.redo(Event.objects.get(version_of=bleed)).status_code == 404


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_a_whole_story_plays_again_unchanged_and_each_of_its_forms_opens(db, ruleset):
    gm = sample_gm(ruleset)
    events, before = list(Event.objects.order_by("pk")), everything(gm)
    for event in {event.action: event for event in events}.values():
        page = gm.get(f"chronicle/{event.pk}/correct/")
        assert ("Show the differences" in page.text, complaints(page)) == (True, ""), event.action
    rope = next(event for event in events if event.action == "add_item" and event.inputs.get("name"))
    correction = correct(gm, rope, count=2)
    assert "0 changed, 0 undone" in gm.told(correction)
    gm.undo(correction)
    assert everything(gm) == before


def test_an_own_poison_keeps_its_key_and_so_its_antitoxin_through_a_correction(gm, ann):
    adding = gm.do("add_affliction", name="Fen venom", kind="poison", level=3)
    key = gm.affliction("Fen venom").key
    gm.do("add_dose", who=ann, kind="antitoxin", poison=key, count=1)
    correct(gm, adding, level=4)
    assert (gm.affliction("Fen venom").key, gm.affliction("Fen venom").level) == (key, 4)
    assert [dose.poison for dose in gm.character("Ann").doses] == [key]


def test_the_differences_list_only_the_things_that_change(gm, ann):
    gm.do("add_item", who=ann, name="Rope", count=1)
    shown = preview(gm, gm.do("add_item", who=ann, name="Torch", count=2), count=3).text
    assert "<li>2 × Torch</li>" in shown and "<li>3 × Torch</li>" in shown
    assert "Rope" not in shown
