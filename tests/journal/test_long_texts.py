from contextlib import contextmanager

import pytest
from django.db import connection

from campaign.journal import gist, markup
from campaign.journal.editing import merge
from campaign.journal.models import Entry
from campaign.journal.saving import LONGEST_TEXT, create_entry, stamp
from tests.journal.desk import Sheet, add_herb, change, editor, found, history_of, path_of, press, write

# Markdown fills short rows up, so these 1,500 characters ask for 62,500 cells.
WIDE_TABLE = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250


@pytest.mark.parametrize("text", [WIDE_TABLE, "![" * 100_000], ids=["cells", "marks"])
def test_a_text_with_too_much_formatting_is_refused_and_handed_back(gm, text):
    sheet = Sheet(gm, "journal/new/")
    assert "too much formatting" in sheet.refused(name="Maze", text=text)
    assert sheet.values["text"].startswith(text[:500]) and not Entry.objects.exists()


def test_one_that_an_import_brought_is_shown_as_typed_and_found(gm):
    entry = create_entry(gm.member, "Maze", f"<b>Heron</b>\n\n{WIDE_TABLE}")
    page = gm.get(path_of(entry)).text
    assert "&lt;b&gt;Heron" in page and "<td" not in page and found(gm, "heron") == ["Maze"]


@pytest.mark.parametrize(
    "line",
    ["- **Ann** met the *old* ferryman, [[Odo]], at dusk.\n", "| Knitreed | 12 silver | Heron Marsh |\n"],
)
def test_the_longest_text_may_be_all_list_or_all_table(line):
    assert not markup.Text("|a|b|c|\n|-|-|-|\n" + line * (LONGEST_TEXT // len(line))).is_too_intricate


@pytest.fixture
def nothing_slow_under_the_lock(monkeypatch):
    @contextmanager
    def watching():
        depth, late = len(connection.atomic_blocks), []

        def watch(owner, name):
            work = getattr(owner, name)

            def watched(*arguments):
                late.extend([arguments] if len(connection.atomic_blocks) > depth else [])
                return work(*arguments)

            monkeypatch.setattr(owner, name, watched)

        gist.gist_of.cache_clear(), merge.merge_text.cache_clear()
        watch(markup.parser, "parse"), watch(merge, "pieces")
        yield
        assert late == []

    return watching


def test_saving_merges_and_parses_before_it_takes_the_lock(gm, player, nothing_slow_under_the_lock):
    entry = write(gm, "Ford", "One.\n\nTwo.", gm_notes="Deep.")
    sheet = editor(player, entry)
    change(gm, entry, text="One!\n\nTwo.")
    with nothing_slow_under_the_lock():
        sheet.save(text="One.\n\nTwo!")
        write(gm, "Mill", "Old.", gm_notes="Haunted.")


@pytest.mark.parametrize("deed", ["restore", "reveal notes", "reveal herb", "merge", "rename environment"])
def test_no_button_parses_under_the_lock(gm, nothing_slow_under_the_lock, deed):
    herb = add_herb(gm, "Reed", description="Tall.", hidden=True, environment="Fen")
    herb = change(gm, herb, description="Short.", gm_notes="Cursed.")
    other = add_herb(gm, "Rush", description="Green.")
    deeds = {
        "restore": lambda: gm.send(f"{history_of(herb)}{herb.topic.revisions.earliest('pk').pk}/restore/"),
        "reveal notes": lambda: press(gm, herb, "reveal", seen=stamp("Cursed.")),
        "reveal herb": lambda: gm.send(f"{path_of(herb)}reveal/"),
        "merge": lambda: gm.send(f"{path_of(herb)}merge/", into=other.pk),
        "rename environment": lambda: gm.send(f"environments/{herb.environment_id}/", name="Bog"),
    }
    with nothing_slow_under_the_lock():
        assert deeds[deed]().status_code == 302
