from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from campaign.hosting.backup import DATED, kept_copies
from campaign.hosting.daily import back_up_and_prune
from tests.factories import UserFactory

NOON = datetime(2025, 6, 15, 12, tzinfo=UTC)


@pytest.fixture
def backups(transactional_db, tmp_path, settings, monkeypatch):
    # By the real clock, midnight could pass in the middle of a test.
    seconds = count()
    clock = SimpleNamespace(now=lambda: NOON + timedelta(seconds=next(seconds)))
    for module in ("backup", "daily"):
        monkeypatch.setattr(f"campaign.hosting.{module}.timezone", clock)
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def made(folder, label, days_ago, ending=""):
    file = folder / (NOON - timedelta(days=days_ago)).strftime(f"{label}-{DATED}{ending}")
    file.touch()
    return file


def test_one_is_made_each_day_and_seven_are_kept_beside_those_that_people_made(backups):
    earlier = [made(backups, "daily", days) for days in range(1, 10)]
    own = [
        made(backups, "woundwort", 99),
        made(backups, "daily", 99, ".keep"),
        made(backups, "daily-mine", 99),
    ]
    back_up_and_prune()
    assert all(file.exists() for file in earlier), "an installation with no account pushes nothing out"
    UserFactory()
    back_up_and_prune()
    back_up_and_prune()
    (today,) = set(backups.iterdir()) - {*earlier, *own}
    assert today.stat().st_size and set(backups.iterdir()) == {today, *earlier[:6], *own}


def test_it_can_be_turned_off_and_then_deletes_none(backups, settings):
    settings.DAILY_BACKUPS, earlier = 0, made(backups, "daily", 50)
    UserFactory()
    back_up_and_prune()
    assert list(backups.iterdir()) == [earlier]


@pytest.mark.parametrize("label", ["before-upgrade", "before-restore"])
@pytest.mark.parametrize(("ages", "kept"), [([1, 2, 3, 4, 29, 31], 5), ([40, 50, 60, 70], 3)])
def test_safety_copies_last_a_month_and_the_newest_three_for_good(backups, label, ages, kept):
    copies = [made(backups, label, days) for days in ages]
    back_up_and_prune()
    assert [file for _, file in kept_copies(label)] == copies[:kept]
