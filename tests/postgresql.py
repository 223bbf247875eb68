"""Which tests run on PostgreSQL as well, and the databases that they get there."""

import os
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

POSTGRESQL = os.environ.get("TEST_DATABASE_URL")

# Folders, files or single tests, by what they ask of the database.
LISTED = {
    "locks and constraints": "accounts play/test_pipeline.py hosting/test_stress.py",
    "every page's hand-made SQL": "access/test_secrets.py play/test_prepared.py journal/test_since.py",
    "JSON, and undo's ids": """
        chronicle/test_correction.py chronicle/test_lines.py chronicle/test_redo_correction.py
        chronicle/test_undo.py chronicle/test_upgrades.py journal/test_story.py
    """,
    "search, and matching names": """
        journal/test_herbs.py journal/test_links.py journal/test_other_names.py journal/test_search.py
        journal/test_secrets.py
    """,
    "odd characters, long texts and large numbers": """
        play/test_bad_input.py herbarium/test_herb_lists.py archive/test_notes.py
        chronicle/test_notes_and_dice.py
    """,
    "export and import": """
        archive/test_bad_archives.py archive/test_deleting.py archive/test_formats.py archive/test_moving.py
        archive/test_round_trip.py archive/test_streaming.py
    """,
    "backup, upgrade and starting": """
        hosting/test_backup.py hosting/test_daily.py hosting/test_middleware.py hosting/test_upgrade.py
        hosting/test_commands.py::test_a_database_that_the_user_does_not_own_is_named
        hosting/test_server.py::test_commands_that_start_together_on_an_empty_installation_take_turns
        hosting/test_server.py::test_it_makes_the_days_backup_as_it_starts
        hosting/test_server.py::test_a_public_url_is_all_that_a_new_installation_behind_https_needs
    """,
}
# How the names of some tests in those files begin.
BUT_NOT = (
    # These are about SQLite's files.
    "test_a_damaged_database_is_set_aside",
    "test_a_log_that_outlived_its_database",
    # The walk through every address has sent these queries already.
    "test_secrets_change_nothing_on_any_page_of_a_player",
    "test_hidden_things_change_no_count_or_link",
    "test_what_a_gm_undoes_is_gone_for_players",
    "test_a_kept_archive_opens_and_plays[1-",
    # This is about drawing forms.
    "test_nonsense_that_a_form_refuses_is_shown_again",
    # The tests of hosting run this command there.
    "test_the_sample_command_makes_an_account",
)
# A test that runs under each ruleset sends much the same queries twice. These store Battle-axe's own values.
BATTLEAXE_TOO = (
    "test_a_copy_exports_exactly_as_its_original",
    "test_a_players_export_holds_what_they_see",
    "test_play_continues_identically_in_the_copy",
    "test_after_thirty_days_nothing_is_left",
    "test_a_whole_story_plays_again_unchanged",
    "test_the_whole_story_is_undone_and_redone",
    "test_nonsense_that_a_form_accepts",
    "test_every_column_reads_as_the_orm_reads_it",
)


@cache
def _listed():
    """A name that no longer exists stops the run, or its tests would drop out unnoticed."""
    found = []
    for name in " ".join(LISTED.values()).split():
        file, _, test = name.partition("::")
        path = (Path(__file__).parent / file).resolve(strict=True)
        assert not test or f"def {test}(" in path.read_text(), f"There is no {name}"
        found.append((path, test))
    return found


@cache
def _listed_in(file):
    return {test for path, test in _listed() if file.is_relative_to(path)}


def is_listed(item):
    has_database = {"db", "transactional_db", "install"} & set(item.fixturenames)
    is_named = _listed_in(item.path) & {"", item.originalname}
    is_twin = "[battleaxe" in item.name and not item.name.startswith(BATTLEAXE_TOO)
    return has_database and is_named and not is_twin and not item.name.startswith(BUT_NOT)


def url_of(database):
    return urlsplit(POSTGRESQL)._replace(path=f"/{database}").geturl()


def execute(statement):
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(statement)


@contextmanager
def scratch_database(template="template1"):
    name = f"woundwort_{uuid.uuid4().hex}"
    execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield name
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")
