from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from campaign.journal import aliases
from campaign.journal.models import Alias
from tests.archive.story import exported, imported, tables_in
from tests.journal.desk import add_herb, backlinks_on, change, found, links_on, path_of, write


def ways_to(seat, name):
    """What search, suggestions and a fresh link each make of a name."""
    hits, suggested = found(seat, name), [one["name"] for one in seat.get("suggest/", q=name).json()["names"]]
    linking = write(seat, "Trip", f"[[{name}]]", kind="entry", visibility="private")
    return hits, suggested, [label for label, _ in links_on(seat, linking)]


def test_a_herbs_old_names_go_on_finding_and_linking_after_a_rename_and_a_merge(gm, player):
    reed, kept = change(player, add_herb(gm, "Šalvěj"), name="Reed"), add_herb(gm, "Rush")
    player.send(f"{path_of(reed)}merge/", into=kept.pk)
    for old in ("salvej", "reed"):
        assert ways_to(player, old) == (["Rush"],) * 3
        assert [herb.name for herb in player.get("herbs/", name=old).context["page"].rows] == ["Rush"]
    assert backlinks_on(player, kept) == ["Trip", "Trip"]
    assert found(imported(exported(gm)), "salvej") == ["Rush"]


def test_a_characters_old_name_finds_them_unless_it_was_hidden(gm, player, ann):
    gm.edit("edit_sheet", who=ann, name="Hanna")
    gm.do("new_character", name="Traitor", body=50, hidden=True)
    gm.edit("edit_sheet", who=gm.character("Traitor"), name="Baker", hidden=False)
    assert ways_to(player, "Ann")[2] == ["Hanna"]
    assert (ways_to(player, "Traitor")[1:], ways_to(gm, "Traitor")[2]) == (([], []), ["Baker"])


def test_a_name_from_when_it_was_secret_stays_secret(gm, player):
    change(gm, write(gm, "Traitor", visibility="gm"), name="Mira", visibility="everyone")
    hidden = add_herb(gm, "Traitor's bane", hidden=True)
    gm.send(f"{path_of(hidden)}merge/", into=add_herb(gm, "Rush").pk)
    change(player, write(player, "Crush", visibility="private"), name="Diary", visibility="everyone")
    assert "Traitor" not in str(tables_in(exported(player))) and "Crush" not in str(tables_in(exported(gm)))
    assert ways_to(player, "Traitor") == ways_to(gm, "Crush") == ([], [], [])
    assert ways_to(gm, "Traitor") == (["Mira", "Rush"], ["Mira", "Rush"], ["Mira"])


@pytest.mark.parametrize("taken", [False, True])
def test_a_given_name_links_until_a_page_has_it(gm, player, taken):
    aliases.add(write(gm, "Mother Teasel").topic, ["The Witch", " "])
    if taken:
        write(gm, "The Witch")
    assert ways_to(player, "The Witch")[2] == ["The Witch" if taken else "Mother Teasel"]


def test_names_that_were_replaced_before_old_names_were_kept_are_found_again(gm, player):
    reed, kept = change(player, add_herb(gm, "Sedge"), name="Reed"), add_herb(gm, "Rush")
    player.send(f"{path_of(reed)}merge/", into=kept.pk)
    change(gm, write(gm, "Traitor", visibility="gm"), name="Mira", visibility="everyone")
    Alias.objects.all().delete()
    import_module("campaign.journal.migrations.0003_authors_dates_and_earlier_names").keep_earlier_names(
        apps, connection.schema_editor()
    )
    assert ways_to(player, "sedge") == ways_to(player, "reed") == (["Rush"],) * 3
    assert (ways_to(player, "Traitor"), ways_to(gm, "Traitor")[2]) == (([], [], []), ["Mira"])


def test_herbs_sort_by_the_numbers_in_their_names(gm):
    add_herb(gm, "Moss 10"), add_herb(gm, "Moss 2")
    for page in map(gm.page, ("herbs/", "herbs/chart/", "herbs/booklet/")):
        assert page.index("Moss 2") < page.index("Moss 10")
