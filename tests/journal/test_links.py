import pytest

from campaign.journal import index
from campaign.journal.markup import Surroundings, Text, wiki_link
from campaign.journal.models import Link, Passage, Revision, Topic
from campaign.journal.saving import create_entry
from herbarium.models import Area, Herb
from tests.chronicle.correction import correct
from tests.journal.desk import add_herb, backlinks_on, change, found, history_of, links_on, press, write


def html(markdown):
    return Text(markdown).html(Surroundings({}, {}, "/new/"))


def area_named(gm, name):
    gm.do("add_area", name=name, environment="Marsh", vegetation="lush", here=True)
    return Area.objects.get(name=name)


def test_links_reach_every_kind_whatever_the_case_or_accents(gm, player, ann):
    targets = [write(gm, "Łódź"), ann, add_herb(gm, "Šalvěj"), area_named(gm, "The Fen")]
    entry = write(player, "Trip", "[[lodz]] [[ANN|her]] [[salvej]] [[the  fen]]")
    labels = ["lodz", "her", "salvej", "the  fen"]
    assert links_on(player, entry) == [
        (a, b.get_absolute_url()) for a, b in zip(labels, targets, strict=True)
    ]
    assert [backlinks_on(player, target) for target in targets] == [["Trip"]] * 4


def test_a_link_can_name_a_heading_or_a_name_with_odd_marks(gm):
    page, odd = write(gm, "Ford", "# Tolls"), write(gm, "Orc #2 [big|bad]")
    entry = write(gm, "Trip", f"[[Ford#tolls]] {wiki_link(odd.name)}")
    assert [url for _, url in links_on(gm, entry)] == [
        f"{page.get_absolute_url()}#at-tolls",
        odd.get_absolute_url(),
    ]
    assert '<h2 id="at-tolls">' in gm.page(f"journal/{page.pk}/")


def test_a_link_to_nothing_offers_the_page_and_leads_there_once_it_is_made(gm):
    entry = write(gm, "Trip", "[[Old Mill]]")
    assert "journal/new/?name=Old+Mill" in gm.page(f"journal/{entry.pk}/")
    assert 'value="Old Mill"' in gm.page("journal/new/", name="Old Mill")
    mill = write(gm, "Old Mill")
    assert links_on(gm, entry) == [("Old Mill", mill.get_absolute_url())]


def test_links_survive_renames_even_when_another_takes_the_old_name(gm, player):
    entry = write(player, "Trip", "[[Mill]]")
    mill = change(gm, change(gm, write(gm, "Mill"), name="Old Mill"), name="Ruin")
    newer = write(gm, "Mill")
    change(player, entry, text="Again, [[Mill]].")
    assert links_on(player, entry) == [("Ruin", mill.get_absolute_url())]
    assert (backlinks_on(player, mill), backlinks_on(player, newer)) == (["Trip"], [])


def test_links_and_search_follow_renames_by_actions_and_their_undo(gm, player, ann):
    fen = area_named(gm, "Fen")
    entry = write(player, "Trip", "[[Ann]] in [[Fen]]")
    gm.edit("edit_area", area=fen, name="Mire")
    renaming = gm.edit("edit_sheet", who=ann, name="Hanna")
    assert [label for label, _ in links_on(player, entry)] == ["Hanna", "Mire"]
    assert found(player, "hanna")[0] == "Hanna"
    gm.undo(renaming)
    assert [label for label, _ in links_on(player, entry)] == ["Ann", "Mire"]
    assert found(player, "hanna") == []


def test_a_restored_revision_has_its_links_again(gm):
    mill, entry = write(gm, "Mill"), write(gm, "Trip", "[[Mill]]")
    linking = Revision.objects.latest("pk")
    change(gm, mill, name="Ruin")
    change(gm, entry, text="Nothing.")
    assert backlinks_on(gm, mill) == []
    gm.send(f"{history_of(entry)}{linking.pk}/restore/")
    assert links_on(gm, entry) == [("Ruin", mill.get_absolute_url())]


def test_a_named_find_can_be_linked_and_found_until_it_is_undone(gm, ann):
    entry = write(gm, "Trip", "[[Knitreed]]")
    finding = gm.do("forage", by=ann, area=area_named(gm, "Fen"), kind="mending", name="Knitreed", dice="80")
    assert links_on(gm, entry) == [("Knitreed", Herb.objects.get().get_absolute_url())]
    assert found(gm, "knitreed")[0] == "Knitreed"
    gm.undo(finding)
    assert (links_on(gm, entry), found(gm, "knitreed")) == ([], ["Trip"])
    gm.redo(finding)
    assert len(links_on(gm, entry)) == 1


def test_links_resolve_for_each_reader(gm, player):
    hidden = add_herb(gm, "Moonwort", hidden=True)
    entry = write(gm, "Trip", "[[Moonwort]]")
    assert links_on(player, entry) == []
    theirs = add_herb(player, "Moonwort")
    assert links_on(gm, entry) == [("Moonwort", hidden.get_absolute_url())]
    change(player, theirs, name="Honesty")
    assert links_on(player, entry) == [("Honesty", theirs.get_absolute_url())]
    assert links_on(gm, entry) == [("Moonwort", hidden.get_absolute_url())]


def test_a_players_link_never_follows_a_secret_namesake_through_its_rename(gm, player):
    secret, entry = write(gm, "The Traitor", visibility="gm"), write(player, "Guesses", "[[The Traitor]]")
    change(gm, secret, name="Mira", visibility="everyone")
    assert links_on(player, entry) == []


def test_a_page_in_the_bin_neither_links_nor_is_linked(gm):
    mill, entry = write(gm, "Mill", "[[Trip]]"), write(gm, "Trip", "[[Mill]]")
    press(gm, mill, "bin")
    assert (links_on(gm, entry), backlinks_on(gm, entry)) == ([], [])


def test_suggestions_put_names_that_start_so_first(gm):
    write(gm, "Big Šal"), add_herb(gm, "Šalvěj"), write(gm, "Other")
    assert [one["link"] for one in gm.get("suggest/", q="sal").json()["names"]] == [
        "[[Šalvěj]]",
        "[[Big Šal]]",
    ]


def test_a_rebuild_indexes_what_an_import_brought(gm, ann):
    write(gm, "Trip", "[[Ann]] walks.")
    Topic.objects.all().delete()
    index.rebuild(gm.campaign)
    assert (Link.objects.count(), Passage.objects.count()) == (1, 2)
    assert (backlinks_on(gm, ann), found(gm, "walks")) == (["Trip"], ["Trip"])


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[x](javascript:alert(1))",
        "[x](JaVaScRiPt&#58;alert(1))",
        "[x](data:image/png;base64,AAAA)",
        "![x](https://example.org/spy.png)",
        '[["><script>|<script>]]',
        "![[<img>.png]]",
    ],
)
def test_markdown_never_becomes_script_or_loads_from_elsewhere(markdown):
    assert not any(bad in html(markdown).lower() for bad in ("<script", "<img", 'href="java', 'href="data'))


def test_a_table_keeps_its_alignment_without_inline_style_and_a_labelled_link_whole():
    drawn = html("| a | b |\n| - | -: |\n| [[Ford|the ford]] | 2 |")
    assert '<td class="right">2</td>' in drawn and ">the ford</a>" in drawn and "style" not in drawn


def test_code_is_shown_as_typed_and_links_nothing():
    assert Text("`[[Ford|x]]`\n\n```\n[[Mill|y]]\n```").links == set()
    assert Text("`[[Ford|x]]`\n\n```\n[[Mill|y]]\n```").plain == "[[Ford|x]] [[Mill|y]]"


def test_links_follow_a_name_that_a_correction_changes_and_its_undo(gm):
    adding = gm.do("add_area", name="Fenn", environment="Marsh", vegetation="lush")
    entry = write(gm, "Trip", "[[Fenn]]")
    correction = correct(gm, adding, name="Fen")
    assert [label for label, _ in links_on(gm, entry)] == ["Fen"]
    gm.undo(correction)
    assert [label for label, _ in links_on(gm, entry)] == ["Fenn"]


def test_a_page_lists_its_latest_mentions_and_leads_to_them_all(gm, player):
    ford = write(gm, "Ford")
    for number in range(12):
        create_entry(gm.member, f"Night {number}", "[[Ford]]")
    assert backlinks_on(player, ford) == [
        *(f"Night {number}" for number in range(11, 1, -1)),
        "All mentions…",
    ]
    assert len(player.get(f"texts/entry/{ford.pk}/mentions/").context["sources"]) == 12


def test_the_form_behind_a_link_to_nothing_offers_names_that_hold_it(gm, player):
    write(gm, "Odo Ironfoot"), write(gm, "Odo the Traitor", visibility="gm")
    page = player.page("journal/new/", name="odo")
    assert "Odo Ironfoot" in page and "Traitor" not in page
