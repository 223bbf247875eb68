"""Who reads a text can change, and neither a secret nor anyone's words may be lost when it does."""

import pytest

from campaign.journal.models import Entry, Figure
from campaign.journal.saving import stamp
from tests.archive.story import exported, tables_in
from tests.journal.desk import add_herb, change, editor, history_of, links_on, now, path_of, press, write
from tests.pictures.files import upload

SECRET = "The ferryman is the traitor."


def test_what_is_saved_is_the_audience_on_screen(gm):
    entry, herb = write(gm, "Ford", visibility="gm"), add_herb(gm, "Reed", hidden=True)
    sheets = editor(gm, entry), editor(gm, herb)
    change(gm, entry, visibility="everyone"), gm.send(f"{path_of(herb)}reveal/")
    sheets[0].save(text=SECRET), sheets[1].save(description=SECRET)
    assert (now(entry).visibility, now(herb).hidden) == ("gm", True)


def test_a_form_that_would_share_what_was_hidden_meanwhile_shows_that_first(gm, player, other_player):
    both = [player.member.pk, other_player.member.pk]
    for row, hiding in [
        (write(gm, "Ford"), {"visibility": "gm"}),
        (write(gm, "Pact", visibility="chosen", chosen=both), {"chosen": both[1:]}),
        (add_herb(gm, "Reed"), {"hidden": True}),
    ]:
        sheet = editor(gm, row)
        change(gm, row, **hiding)
        assert "Who reads this was changed" in sheet.refused(gm_notes="Mine.")
        sheet.save()
        assert (player.get(path_of(row)).status_code, now(row).gm_notes) == (404, "Mine.")


def test_a_save_that_is_sent_again_with_changes_follows_on_from_the_first(gm, player):
    entry = write(gm, "Ford", "One.\n\nTwo.")
    sheet = editor(gm, entry)
    change(player, entry, text="Uno.\n\nTwo.", tags="river")
    for typed in ("Thre.", "Thee.", "Three."):
        sheet.save(text=f"One.\n\nTwo.\n\n{typed}", name=typed, tags=typed)
    entry = now(entry)
    assert (entry.name, entry.text) == ("Three.", "Uno.\n\nTwo.\n\nThree.")
    assert [tag.name for tag in entry.tags.all()] == ["river", "Three."]
    assert gm.page(path_of(entry)).count("Saved.") == 1


@pytest.mark.parametrize("way", ["restore", "move", "delete"])
def test_notes_that_are_hidden_again_leave_the_players_history(gm, player, ann, way):
    for field, row in {"text": write(gm, "Ford"), "description": add_herb(gm, "Reed"), "notes": ann}.items():
        row = change(gm, row, gm_notes=SECRET, **{field: "Wet."})
        before, asking = row.topic.revisions.latest("pk"), history_of(row).replace("history", "reveal")
        assert SECRET in gm.page(asking) and now(row).gm_notes == SECRET
        press(gm, row, "reveal", seen=stamp(SECRET))
        change(player, row, **{field: f"Soaked.\n\n{SECRET.replace('is the', 'is a')}"})
        if way == "restore":
            gm.send(f"{history_of(row)}{before.pk}/restore/")
        else:
            change(gm, row, gm_notes=SECRET * (way == "move"), **{field: "Soaked."})
        seen = player.page(history_of(row))
        assert "ferryman" not in seen and "Soaked" in seen and "ferryman" in gm.page(history_of(row))
    assert "ferryman" not in str(tables_in(exported(player)))


def test_a_sentence_moved_to_the_notes_leaves_the_history_and_a_chance_word_does_not(gm, player):
    entry = change(gm, write(gm, "Ford", f"Deep water. {SECRET} Cold."), text="Cold.")
    change(gm, entry, gm_notes=f"{SECRET}\n\nDeep")
    assert "ferryman" not in player.page(history_of(entry))
    assert "Deep water. Cold." in player.page(history_of(entry))


@pytest.mark.parametrize("visibility", ["gm", "chosen", "private"])
def test_a_page_that_is_hidden_and_shared_again_does_not_share_its_slip(gm, player, other_player, visibility):
    entry = change(gm, write(gm, "Ferryman", SECRET), name="Ford")
    change(gm, entry, visibility=visibility, chosen=[other_player.member.pk])
    change(gm, entry, text="Wet.", visibility="everyone")
    assert "ferryman" not in str(tables_in(exported(player))).lower()
    assert SECRET in gm.page(history_of(entry))
    assert (SECRET in other_player.page(history_of(entry))) == (visibility == "chosen")


def test_a_gm_made_a_player_loses_what_they_wrote_as_a_gm_and_keeps_their_own(gm, player):
    asked = write(player, "For the GM", visibility="gm")
    gm.send(f"members/{player.member.pk}/rank/", rank="gm")
    plot, diary = write(player, "Plot", visibility="gm"), write(player, "Diary", visibility="private")
    shared = change(player, write(player, "Ford", SECRET, visibility="gm"), text="", visibility="everyone")
    gm.send(f"members/{player.member.pk}/rank/", rank="player")
    assert [player.get(path_of(one)).status_code for one in (plot, diary, asked)] == [404, 200, 200]
    assert SECRET not in player.page(history_of(shared)) and "visibility" not in editor(player, shared).values
    assert player.get(path_of(change(player, diary, visibility="gm"))).status_code == 200


def test_a_gm_keeps_their_notes_on_an_entry_that_its_author_makes_private(gm, player):
    picture = gm.client.post(f"{gm.url}figures/", {"figure": upload()}).json()["markdown"]
    entry, witch = write(player, "Diary", "Dear diary."), write(gm, "Witch", visibility="gm")
    change(gm, entry, gm_notes=f"{SECRET} [[Witch]] {picture}")
    change(gm, witch, name="Hag")
    change(player, entry, visibility="private")
    kept = Entry.objects.get(name="Notes on Diary")
    page = gm.page(path_of(kept))
    assert SECRET in page and "Dear diary" not in page and links_on(gm, kept)[0][0] == "Hag"
    assert gm.get(f"pictures/{Figure.objects.latest('pk').picture_id}/").status_code == 200
    assert [player.get(path_of(kept)).status_code, gm.get(path_of(entry)).status_code] == [404, 404]
