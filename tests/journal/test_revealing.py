"""Secrets that are typed as boxes, revealed one at a time, and hidden again."""

import re

import pytest

from campaign.journal.models import Reveal
from campaign.journal.saving import stamp
from campaign.journal.secrets import secret_boxes
from herbarium.lists.listed_herb import Cell, ListedHerb
from tests.journal.desk import Sheet, add_herb, change, editor, found, history_of, now, path_of, press, write

NOTES = "## Plots\n\nShe is a spy.\n\n- Owes Odo\n- Fears fire\n\n"
NOTES += "> [!secret] The well\n> It is dry.\n>\n> Quite dry."


@pytest.mark.parametrize(
    ("typed", "left", "noted"),
    [
        ("Inn.\n\n> [!secret]\n> A spy.\n\nBeds.", "Inn.\n\nBeds.", "> [!secret]\n> A spy."),
        ("Inn.\n> [!SECRET]- A spy", "Inn.", "> [!secret] A spy"),
        ("> [!gm]\nA spy.\n\nBeds.", "Beds.", "> [!secret]\n> A spy."),
        ("> [!lock]\n> A spy.\n\nBeds.", "Beds.", "> [!secret]\n> A spy."),
        ("> [!secret]\n> A spy,\nand a liar.", "", "> [!secret]\n> A spy,\n> and a liar."),
        ("> [!warning] GM-only notes\n> A spy.", "", "> [!secret]\n> A spy."),
        ("- Inn\n  > [!spoiler]\n  > A spy.\n- Beds", "- Inn\n\n- Beds", "> [!secret]\n> A spy."),
        (
            "> [!tip] Inn\n> > [!secret] [[Odo|He]]\n> > lies",
            "> [!tip] Inn",
            "> [!secret] [[Odo|He]]\n> lies",
        ),
        ("> [!tip] Secret door\n> Push.", "> [!tip] Secret door\n> Push.", ""),
        ("```\n> [!secret]\n```", "```\n> [!secret]\n```", ""),
    ],
)
def test_a_secret_box_leaves_the_text(typed, left, noted):
    assert secret_boxes.move_to_notes(typed, "") == (left, noted)
    assert not secret_boxes.has_unclear_mark(typed)


def test_a_secret_box_that_a_gm_types_is_never_published(gm, player):
    typed = "An inn.\n\n> [!secret] Cellar\n> Zyzzyva hides here."
    page, herb = write(gm, "Inn", typed), add_herb(gm, "Moss", description=typed, gm_notes="Old.")
    assert (page.text, herb.gm_notes) == ("An inn.", "Old.\n\n> [!secret] Cellar\n> Zyzzyva hides here.")
    for path in (path_of(page), history_of(page), path_of(herb), "journal/wiki/"):
        assert "Zyzzyva" not in player.page(path)
    assert (found(player, "zyzzyva"), sorted(found(gm, "zyzzyva"))) == ([], ["Inn", "Moss"])


@pytest.mark.parametrize(
    "typed", ["[!secret] A spy.", "> Inn\n> [!secret]\n> A spy.", "> [!secret]\n\nA spy."]
)
def test_a_secret_mark_whose_words_are_unclear_is_refused(gm, typed):
    assert "not clear which words" in Sheet(gm, "journal/new/").refused(name="Inn", kind="lore", text=typed)


def test_a_player_is_told_that_their_box_would_not_be_secret(player):
    page = write(player, "Inn")
    assert "Only a GM’s secret box" in editor(player, page).refused(text="> [!secret]\n> I stole it.")


def offered(gm, page, button):
    asking = gm.page(history_of(page).replace("history", "reveal"))
    return re.findall(rf'class="small" name="{button}" value="(\w+)"', asking)


def test_secrets_are_revealed_and_hidden_one_at_a_time(gm, player):
    page = write(gm, "Teasel", "A herbwife.", gm_notes=NOTES)
    _, owes, _, well = offered(gm, page, "seen")
    press(gm, page, "reveal", seen=well), press(gm, page, "reveal", seen=owes)
    assert now(page).gm_notes == "## Plots\n\nShe is a spy.\n\n- Fears fire"
    assert found(player, "quite dry") == found(player, "owes") == ["Teasel"] and not found(player, "spy")
    assert sorted(Reveal.objects.visible_to(player.member).values_list("number", flat=True)) == [1, 2]

    change(player, page, text=now(page).text.replace("It is dry.", "Nothing but dust!"))
    press(gm, page, "reveal", hide=offered(gm, page, "hide")[0])
    assert now(page).gm_notes.endswith("> [!secret] The well\n> Nothing but dust!\n>\n> Quite dry.")
    history = player.page(history_of(page))
    assert "Owes Odo" in history and not re.search("The well|dry|dust", history)
    assert [one.number for one in Reveal.objects.all()] == [2] and not found(player, "dust")


def test_a_secret_within_a_secret_stays_hidden():
    notes = "> [!secret] Well\n> Dry.\n> > [!secret]\n> > Odo drained it."
    [well] = secret_boxes.secrets_in(notes)
    texts = secret_boxes.reveal("", notes, well)
    assert texts == ("> [!revealed|1] Well\n> Dry.", "> [!secret]\n> Odo drained it.")


def test_all_the_notes_stay_revealed_through_an_edit_and_can_be_hidden_again(gm):
    page = write(gm, "Teasel", "A herbwife.", gm_notes=NOTES)
    press(gm, page, "reveal", seen=stamp(NOTES))
    assert change(gm, page, name="Mother Teasel").gm_notes == ""
    press(gm, page, "reveal", hide=1)
    assert (now(page).text, now(page).gm_notes) == ("A herbwife.", NOTES)


def test_a_secret_box_in_a_list_of_herbs_goes_to_the_notes():
    herb = ListedHerb(2, "Moss", [Cell("description", "Notes", "Soft.\n> [!secret] Cursed")])
    herb.read({}, {})
    assert (herb.values["description"], herb.values["gm_notes"]) == ("Soft.", "> [!secret] Cursed")
