"""An entry keeps the date that was typed, whatever becomes of the calendar."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from campaign.journal.models import Entry, Revision
from campaign.models import Campaign
from campaign.time.calendar import Calendar, Date
from campaign.time.clock import DAY
from tests.archive.story import exported, imported
from tests.journal.desk import change, editor, history_of, now, path_of, press, write

MIGRATION = import_module("campaign.journal.migrations.0003_authors_dates_and_earlier_names")
INSERTED = {"name_12": "Fair", "days_12": 5, "before_12": 1}


@pytest.fixture
def feast(gm):
    return write(gm, "Feast", kind="entry", day=28, month=3, year=1)


def shown(seat, entry, date):
    return all(date in seat.page(path) for path in (path_of(entry), "journal/", "journal/timeline/"))


@pytest.mark.parametrize(
    ("slug", "edit", "date"),
    [
        ("today", {"day": 9, "month": 7, "year": 3018}, "28 Blossom 1"),
        ("calendar", {"days_0": 31, "year": 40}, "28 Blossom 1"),
        ("calendar", INSERTED, "28 Blossom 1"),
        ("calendar", {"name_1": ""}, "28 Blossom 1"),
        ("calendar", {"name_1": "Blossom", "name_2": "Seedtime"}, "28 Blossom 1"),
        ("calendar", INSERTED | {"name_12": "Blossom"}, "28 Blossom 1"),
        ("calendar", {"name_2": "May"}, "28 May 1"),
    ],
)
def test_an_entry_keeps_its_date_and_sorts_by_it(gm, feast, slug, edit, date):
    event = gm.edit(slug, **edit)
    assert shown(gm, feast, date)
    assert date in gm.page(history_of(feast))
    assert gm.campaign.calendar.day_name(now(feast).at) == date
    moved = now(feast).at
    gm.undo(event)
    assert now(feast).at == feast.at
    gm.redo(event)
    assert now(feast).at == moved


@pytest.mark.parametrize("edit", [{"name_2": ""}, {"days_2": 10}])
def test_a_date_that_the_calendar_has_lost_stays_through_edits_and_export(gm, feast, edit):
    gm.edit("calendar", **edit)
    change(gm, feast, text="Geese.")
    assert shown(gm, feast, "28 Blossom 1")
    assert "28 Blossom 1" in imported(exported(gm)).page("journal/")
    assert shown(gm, change(gm, feast, day=2, month=1), "2 Thaw 1")


def test_a_restored_version_has_the_date_that_it_had(gm, feast):
    first = Revision.objects.get(topic__entry=feast)
    change(gm, feast, day=1)
    gm.edit("calendar", **INSERTED)
    press(gm, feast, f"history/{first.pk}/restore")
    assert gm.campaign.calendar.date(now(feast).at) == Date(1, 4, 28)


def test_a_month_goes_in_where_it_is_asked_for_and_today_stays(gm):
    gm.edit("today", month=5)
    gm.edit("calendar", **INSERTED, name_13="Yule", days_13=1)
    names = [month.name for month in gm.campaign.calendar.months]
    assert (names[:3], names[-2:]) == (["Thaw", "Fair", "Seedtime"], ["Snowmoon", "Yule"])
    assert re.search(r"Today is 1 Highsun 1\b", gm.told())


def test_entries_that_had_only_a_moment_get_the_date_that_they_showed(gm, feast):
    revision = Revision.objects.get(topic__entry=feast)
    values = dict(revision.values)
    del revision.values["game_date"]
    revision.values["at"] = feast.at
    revision.save()
    Entry.objects.update(game_date="")
    MIGRATION.write_dates_out(apps, connection.schema_editor())
    assert (now(feast).game_date, Revision.objects.get(pk=revision.pk).values) == ("28 Blossom 1", values)


def test_the_migration_writes_dates_as_the_calendar_does():
    months = [[name, 2, "spring"] for name in ("Thaw", "Thaw #2", "Thaw", "Frost")]
    campaign, calendar = Campaign(months=months, first_year=7, first_day=-3), Calendar.stored(months, 7, -3)
    for at in range(-9 * DAY, 9 * DAY, DAY // 2):
        assert MIGRATION.date_at(campaign, at) == calendar.write(calendar.date(at))


@pytest.mark.parametrize(("typed", "date"), [({}, "28 Blossom 1"), ({"month": 4}, "28 Greenleaf 1")])
def test_an_editor_left_open_while_a_month_is_inserted_saves_the_month_that_it_shows(gm, feast, typed, date):
    sheet = editor(gm, feast)
    assert 'name="months"' in sheet.response.text
    gm.edit("calendar", **INSERTED)
    sheet.save(text="Ale.", **typed)
    assert now(feast).game_date == date
