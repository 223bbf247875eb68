import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.journal.editing.history import diff
from campaign.journal.editing.merge import merge_text
from campaign.journal.models import Entry, Revision
from campaign.journal.saving import LONGEST_TEXT, stamp
from characters.models import Character
from tests.journal.desk import Sheet, add_herb, change, editor, history_of, now, path_of, press, write

THREE = "First.\n\nSecond.\n\nThird."


def test_a_players_form_lacks_the_gm_note_and_their_save_keeps_it(gm, player):
    herb = add_herb(gm, "Knitreed", gm_notes="It is cursed.")
    sheet = editor(player, herb)
    assert "cursed" not in sheet.response.text
    sheet.save(description="Tall.", gm_notes="Mine now.", hidden=True)
    assert (now(herb).description, now(herb).gm_notes, now(herb).hidden) == ("Tall.", "It is cursed.", False)


def test_changes_to_different_fields_and_paragraphs_all_survive(gm, player):
    entry = write(gm, "Ford", THREE, tags="old, river")
    theirs, mine = editor(gm, entry), editor(player, entry)
    theirs.save(name="The Ford", text=THREE.replace("First", "One"), tags="old, river, gm's")
    mine.save(kind="place", text=THREE.replace("Second", "Two"), tags="river, wet")
    entry = now(entry)
    assert (entry.name, entry.kind, entry.text) == ("The Ford", "place", "One.\n\nTwo.\n\nThird.")
    assert [tag.name for tag in entry.tags.all()] == ["river", "gm's", "wet"]


def test_a_true_clash_shows_both_texts_and_saving_again_keeps_both(gm, player):
    entry = write(gm, "Ford", THREE)
    mine = editor(player, entry)
    change(gm, entry, text="Uno.\n\nTheirs.\n\nThird.", name="Their title")
    assert "Nothing is saved yet" in mine.refused(text="First.\n\nMine.\n\nThird.", name="My title")
    assert [tuple(clash) for *_, clash in mine.form.clashes] == [
        ("Their title", "My title"),
        ("Theirs.", "Mine."),
    ]
    assert now(entry).text == "Uno.\n\nTheirs.\n\nThird."
    mine.save()
    assert (now(entry).name, now(entry).text) == ("My title", "Uno.\n\nTheirs.\n\nMine.\n\nThird.")


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("- a\n- b", "- A\n- b", "- a\n- B", "- A\n- B"),
        ("a", "a\n\nb", "a\n\nc", "a\n\nb\n\nc"),
        ("", "b", "c", "b\n\nc"),
        ("a\n\nb\n\nc", "a\n\nc", "a\n\nb\n\nC", "a\n\nC"),
        ("a\n\nb", "A\n\nb", "a\n\nb\n\nc", "A\n\nb\n\nc"),
    ],
)
def test_neighbouring_lines_and_additions_at_one_place_merge(base, theirs, mine, merged):
    assert merge_text(base, theirs, mine) == (merged, [])


paragraphs = st.lists(st.sampled_from("abcdefgh"), max_size=6)


@given(paragraphs, paragraphs, paragraphs)
def test_a_merge_never_loses_a_paragraph_that_either_wrote(base, theirs, mine):
    merged, _ = merge_text(*("\n\n".join(side) for side in (base, theirs, mine)))
    assert set(theirs + mine) - set(base) <= set(merged.split())


def test_a_stale_form_does_not_share_what_was_made_secret_meanwhile(gm):
    entry = write(gm, "Plan", "Old.")
    mine = editor(gm.invite(is_gm=True), entry)
    change(gm, entry, visibility="gm")
    assert "Who reads this was changed" in mine.refused(text="New.")
    mine.save()
    assert (now(entry).visibility, now(entry).text) == ("gm", "New.")


@pytest.mark.parametrize(
    "fault", [{"preview": 1}, {"name": ""}, {"kind": "entry", "day": 99}, {"visibility": "chosen"}]
)
def test_text_survives_a_preview_and_a_validation_error(gm, fault):
    sheet = Sheet(gm, "journal/new/")
    sheet.refused(
        **{"name": "Ford", "text": "Long **words**.", "gm_notes": "Hush.", "visibility": "gm"} | fault
    )
    assert "Long **words**.</textarea>" in sheet.response.text and "Hush.</textarea>" in sheet.response.text
    assert ("<strong>words</strong>" in sheet.response.text) == ("preview" in fault)
    assert not Entry.objects.exists()


def test_text_is_handed_back_when_its_entry_went_to_the_bin_meanwhile(gm, player):
    entry = write(gm, "Ford")
    mine = editor(player, entry)
    press(gm, entry, "bin")
    response = mine.send(text="An hour of work.")
    assert response.status_code == 404 and "An hour of work." in response.text


def test_a_new_entry_sent_twice_is_one_entry_with_the_later_words(gm):
    sheet = Sheet(gm, "journal/new/")
    assert sheet.save(name="Ford", text="One.") == sheet.save(name="Ford", text="One. Two.")
    assert Entry.objects.get().text == "One. Two."


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": "x" * (LONGEST_TEXT + 1)}, "at most 200,000 fit"),
        ({"text": "[[" * 5001}, "5,000 links"),
        ({"text": "a\0b"}, "Null characters"),
        ({"name": "\u200b"}, "Fill this in"),
        ({"year": "9" * 30}, "Enter a number"),
        ({"played_on": "soon"}, "valid date"),
        ({"tags": "x" * 41}, "at most 20 tags"),
        ({"visibility": "chosen", "chosen": 10**30}, "valid choice"),
        ({"base": "{"}, "damaged"),
    ],
    ids=range(9),
)
def test_bad_input_gets_a_message_and_saves_nothing(gm, fields, message):
    assert message in Sheet(gm, "journal/new/").refused(**{"name": "Ford"} | fields)
    assert not Entry.objects.exists()


def test_line_ends_count_once_towards_the_limit(gm):
    assert len(write(gm, "Long", ("x" * 999 + "\n") * 200).text) == LONGEST_TEXT - 1


@pytest.mark.parametrize("base", ["", "[]", '{"text": 5}'])
def test_a_form_without_its_base_overwrites_nothing(gm, base):
    entry = write(gm, "Ford", "Old.")
    assert "Nothing is saved yet" in editor(gm, entry).refused(text="New.", base=base)


def test_a_page_needs_no_date_and_an_entry_keeps_both_of_its_own(gm):
    assert write(gm, "Lore", day="", year="soon").at is None
    entry = write(gm, "Night", kind="entry", day=3, month=2, year=1, played_on="2025-03-04")
    assert "3 Seedtime 1" in gm.page(path_of(entry)) and "played 4 Mar 2025" in gm.page("journal/")


def test_only_the_author_or_a_gm_decides_who_reads(gm, player, other_player):
    entry = write(player, "Ours")
    assert change(other_player, entry, visibility="private", text="Me too.").visibility == "everyone"
    assert "valid choice" in editor(gm, entry).refused(visibility="private")
    assert "Others have written" in editor(player, entry).refused(visibility="private")


def test_every_save_is_a_revision_with_its_author_and_can_be_restored(gm, player):
    entry = change(
        player, write(gm, "Ford", "A grey ford.", gm_notes="Deep."), text="A green ford.", name="Weir"
    )
    change(player, entry)
    first, second = Revision.objects.order_by("pk")
    assert (first.author, second.author) == (gm.member, player.member)
    assert "added: </span>green </ins>" in player.page(history_of(entry))
    change(gm, entry, gm_notes="Deeper.")
    player.send(f"{history_of(entry)}{first.pk}/restore/")
    assert (now(entry).name, now(entry).text, now(entry).gm_notes) == ("Ford", "A grey ford.", "Deeper.")


def test_a_diff_escapes_and_shortens_what_did_not_change():
    html = diff("word " * 200 + "\n<a>", "word " * 200 + "\n<b>")
    assert "[…]" in html and "<a>" not in html and "<b>" not in html and len(html) < 250


def test_notes_are_revealed_with_one_press_but_only_as_they_were_read(gm, player):
    entry = write(gm, "Ford", "Shallow.", gm_notes="A troll.")
    press(gm, entry, "reveal", seen=stamp("Older notes."))
    assert press(player, entry, "reveal", seen=stamp("A troll.")).status_code == 403
    assert now(entry).text == "Shallow."
    press(gm, entry, "reveal", seen=stamp("A troll."))
    assert (now(entry).text, now(entry).gm_notes) == ("Shallow.\n\n> [!revealed|1]\n> A troll.", "")


def test_the_bin_gives_back_a_page_even_if_its_name_was_taken(gm, player):
    entry = write(gm, "Ford", "Shallow.")
    press(player, entry, "bin")
    assert player.get(path_of(entry)).status_code == 404 and "Shallow." in player.page("bin/")
    write(gm, "ford")
    press(player, entry, "unbin")
    assert (now(entry).name, now(entry).binned) == ("Ford 2", False)


def test_notes_on_a_sheet_are_its_players_and_saving_them_leaves_health_alone(gm, player, other_player, ann):
    sheet = editor(player, ann)
    gm.do("damage", who=ann, hp=7)
    change(gm, ann, gm_notes="A spy.")
    hurt = gm.state()
    sheet.save(notes="Born *here*.")
    assert gm.state() == hurt and now(ann).gm_notes == "A spy."
    assert "Born <em>here</em>." in other_player.page(path_of(ann))
    assert other_player.send(f"{path_of(ann)}notes/", notes="No.").status_code == 404


def test_pinned_entries_lead_the_list_and_tags_gather_any_spelling(gm, player):
    entry = write(gm, "Ford", tags="Řeka, #reka")
    write(gm, "Weir", tags="reka")
    player.send(f"{path_of(entry)}pin/", pinned=1)
    assert list(player.get("journal/").context["pinned"]) == [(entry.pk, "Ford")]
    assert [one.name for one, *_ in player.get("journal/", tag="REKA").context["entries"]] == ["Ford", "Weir"]
    assert [tag["uses"] for tag in player.get("journal/tags/").context["page"].rows] == [2]


def test_a_new_form_sent_again_is_an_edit_and_under_another_name_is_another_entry(gm):
    sheet = Sheet(gm, "journal/new/")
    sheet.save(name="Ford", text="One."), sheet.save(name="Ford", text="Two.")
    sheet.save(name="Ford", text="Three.")
    sheet.save(name="Weir", text="Four.")
    assert [entry.text for entry in Entry.objects.order_by("pk")] == ["Three.", "Four."]


def test_notes_written_on_a_hidden_sheet_can_be_restored_by_its_player_once_it_is_shown(gm, player, ann):
    Character.objects.update(hidden=True)
    change(gm, ann, notes="Draft.")
    change(gm, ann, notes="Born at sea.")
    Character.objects.update(hidden=False)
    change(player, ann, notes="Oops.")
    history = player.page(history_of(ann))
    assert "Born at sea" in history and "Draft" not in history


@pytest.mark.parametrize("path", ["texts/herb/{}/mentions/", "texts/entry/{}/history/", "herbs/{}/merge/"])
def test_an_id_of_thirty_digits_is_not_found(gm, path):
    assert gm.get(path.format("9" * 30)).status_code == 404


def test_the_editor_of_something_binned_leads_to_the_bin_for_those_who_see_it_there(gm, player):
    entry = write(gm, "Plot", visibility="gm")
    press(gm, entry, "bin")
    assert gm.get(f"{path_of(entry)}edit/").url == f"{gm.url}bin/"
    assert player.get(f"{path_of(entry)}edit/").status_code == 404
