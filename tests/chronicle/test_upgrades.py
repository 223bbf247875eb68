"""Undo, Redo and Correct on what an earlier version recorded.

`released/1.sqlite3.gz` was written by the first release and is never made again. In each sample campaign
a player's Ann gets two counters, takes 9 damage (corrected to 7), gains 5 silver and drops a counter.
The party rests, the GM writes a note, and a gain of 100 silver is undone.
"""

import shutil

import pytest
from django.apps import apps
from django.db import models

from campaign.forms.fields import Number
from campaign.hosting.schema import keeping_ids, opened
from campaign.models import Event, Member
from campaign.play.action import actions_of
from campaign.play.saving import Change
from characters.models import Counter
from tests import released
from tests.chronicle.correction import correct, preview
from tests.seat import Seat, complaints

HARM = {"darkmaster": ("damage", "hp"), "battleaxe": ("hit", "damage")}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return released.upgrade(tmp_path_factory.mktemp("released"))


@pytest.fixture(params=HARM)
def old(request, upgraded, db):
    released.load(upgraded)
    return Seat(Member.objects.get(is_gm=True, campaign__ruleset_key=request.param))


def events_of(gm):
    return Event.objects.visible_to(gm.member).order_by("pk")


def silver(gm):
    return gm.character("Ann").counters[0].value


def test_every_column_that_a_record_names_is_still_game_state(old):
    changes = [Change(*change) for event in events_of(old) for change in event.changes]
    assert len({change.model for change in changes}) > 7
    for change in changes:
        model = apps.get_model(change.model)
        columns = getattr(model, "GAME_STATE", None) or model.tracked()
        assert {*(change.before or ()), *(change.after or ())} <= set(columns)


def test_stored_lines_keep_their_text(old):
    rest = events_of(old).filter(action="rest").last()
    headline = rest.lines.first()
    assert not headline.kind and "of rest (Safe)" in headline.text
    assert headline.text in old.page("chronicle/") and "<mark>" in old.page("search/", q="of rest (Safe)")


def test_the_whole_story_is_undone_and_redone(old):
    old.redo(old.latest)
    assert silver(old) == 115
    before, story = old.state(), list(events_of(old).standing())
    for event in reversed(story):
        assert complaints(old.undo(event)) == ""
    assert old.party.characters == []
    for event in story:
        assert complaints(old.redo(event)) == ""
    assert old.state() == before


def test_an_action_is_corrected_and_the_whole_story_plays_again(old):
    before, story = old.state(), list(events_of(old).standing())
    item = events_of(old).filter(action="add_item").last()
    correction = correct(old, item, count=9)
    assert 9 in [item.count for one in old.party.characters for item in one.items]
    assert list(events_of(old).standing()) == [*story, correction]
    assert (silver(old), len(old.character("Ann").counters)) == (15, 1)
    old.undo(correction)
    assert old.state() == before


def test_a_correction_leaves_alone_the_old_entries_that_it_does_not_bear_on(old):
    before = old.told(events_of(old).filter(action="add_area").last())
    correct(old, events_of(old).filter(action="new_character").first(), name="Renamed")
    area = events_of(old).filter(action="add_area").last()
    assert (area.corrected, old.told(area)) == (False, before)


@pytest.mark.parametrize("old", ["darkmaster"], indirect=True)
def test_an_old_change_of_level_plays_again_without_moving_a_finished_save(old):
    assert (old.patient("Brannoc Ironfoot").level, old.patient("Brannoc Ironfoot").tsr_bonus) == (3, 45)
    correct(old, events_of(old).filter(action="new_character").first(), body=90)
    assert old.patient("Brannoc Ironfoot").tsr_bonus == 45
    correct(old, events_of(old).filter(action="edit_sheet").first(), brawn=25)
    assert (old.patient("Brannoc Ironfoot").brawn, old.patient("Brannoc Ironfoot").tsr_bonus) == (25, 45)


@pytest.mark.parametrize(("is_old", "figures"), [(True, (20, 40)), (False, (30, 50))])
def test_levels_and_ranks_play_again_by_the_rule_that_they_were_entered_under(gm, ann, is_old, figures):
    typed = gm.edit("edit_sheet", who=ann, tsr_bonus=15)
    gm.edit("edit_skills", who=ann, healer_bonus=40)
    for edit in gm.edit("edit_sheet", who=ann, level=3), gm.do("edit_skills", who=ann, healer_ranks=2):
        if is_old:
            del edit.inputs["moves_finished"]
            edit.save()
    correct(gm, typed, tsr_bonus=20)
    assert (gm.patient("Ann").tsr_bonus, gm.patient("Ann").skill("healer").bonus) == figures


def test_a_form_that_has_gained_a_field_plays_again_with_its_default(old, monkeypatch):
    slug, field = HARM[old.campaign.ruleset_key]
    for kind in actions_of(old.campaign.ruleset_key).values():
        monkeypatch.setitem(kind.base_fields, "gained", Number(1, 9, initial=4))
    hit = events_of(old).filter(action=slug).last()
    assert 'name="gained" value="4"' in old.page(f"chronicle/{hit.pk}/correct/")
    assert "0 undone" in old.told(correct(old, hit, **{field: 2}))
    assert events_of(old).filter(action="rest").last().inputs["time"] == ["1h"]


def test_a_record_that_lacks_a_column_gives_it_its_default(gm, ann):
    hit = gm.do("damage", who=ann, hp=5)
    wound = gm.do("bleed", who=ann, rate=2)
    del next(change.after for change in map(Change._make, wound.changes) if change.created)["position"]
    wound.save()
    before = gm.state()
    gm.undo(wound)
    gm.redo(wound)
    assert gm.state() == before
    correct(gm, hit, hp=6)
    assert (gm.patient("Ann").hp, gm.patient("Ann").flowing) == (54, 2)


def test_adding_a_column_does_not_free_the_id_of_a_row_that_undo_may_bring_back(upgraded, tmp_path, db):
    gained = models.IntegerField(default=1, db_default=1)
    gained.set_attributes_from_name("gained")
    with opened(shutil.copy(upgraded, tmp_path)) as database:
        counters = Counter.objects.using(database.alias)
        removal = Event.objects.using(database.alias).filter(action="edit_counter").latest("pk")
        assert counters.latest("pk").pk < (removed := Change(*removal.changes[0]).pk)
        with keeping_ids(database), database.schema_editor() as editor:
            editor.add_field(Counter, gained)
        assert counters.create(character_id=1, name="New", value=0).pk > removed


def test_correcting_an_old_entry_without_changing_it_is_turned_down(old):
    for event in events_of(old).filter(action="next_round"):
        assert "changes nothing" in complaints(preview(old, event))


@pytest.mark.parametrize("old", ["darkmaster"], indirect=True)
def test_an_old_stun_is_told_to_end_once_when_its_round_is_played_again(old):
    last = events_of(old).filter(action="next_round").last()
    correct(old, last, count=2)
    assert old.told(last).count("Stunned") == 1
