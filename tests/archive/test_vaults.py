"""Small vaults, each with a habit of real ones."""

import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
import yaml

from campaign.journal.models import Entry
from tests.archive.story import exported
from tests.archive.test_notes import bring
from tests.journal.desk import found, links_on

VAULTS = Path(__file__).with_name("vaults")


def bring_vault(gm, name, root="", **values):
    folder = VAULTS / name
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {f"{root}{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}
    return bring(gm, files, **{"shared": "on"} | values)


def named(name):
    return Entry.objects.get(name=name)


def shown(seat, name):
    return seat.client.get(named(name).get_absolute_url()).text


def exported_files(seat):
    packed = zipfile.ZipFile(BytesIO(exported(seat)))
    return {name: packed.read(name).decode(errors="ignore") for name in packed.namelist()}


@pytest.mark.parametrize("root", ["", "vault-secrets/"])
def test_players_read_no_secret_and_all_else_and_the_gm_reads_everything(gm, player, root):
    report = bring_vault(gm, "secrets", root)
    assert "SECRET" not in str(exported_files(player)) and found(player, "drowned") == []
    assert all("SECRET" in shown(gm, page.name) for page in Entry.objects.all())
    assert {one.name: one.topic.summary for one in Entry.objects.visible_to(player.member)} == {
        "Eel Inn": "A low house by the ford. Prices · A bed is two pence.",
        "Fen": "The fen is wide.",
        "In a list": "The cellar",
        "Nested": "The mill · The wheel turns all night.",
        "Other name": "The reeve is kind.",
        "With option": "The well is dry.",
    }
    assert all(f">{page.name}</a>" in report.text for page in Entry.objects.all())


def test_sharing_in_bulk_ticks_no_secret_page_and_the_whole_vault_can_still_be_binned(gm):
    bring_vault(gm, "secrets", shared="")
    pages = list(Entry.objects.order_by("pk"))
    address = f"{gm.url}several-pages/?since={pages[0].pk}"
    for listing in (address, f"{gm.url}several-pages/?since=0"):
        ticked = re.findall(r'value="(\d+)" checked', gm.client.get(listing).text)
        unticked = {page.name for page in Entry.objects.exclude(pk__in=ticked)}
        assert unticked == {"Broken yaml", "Plot", "Publish", "Odo"}
    bring(gm, {"Later.md": ""})
    gm.client.post(address, {"change": "bin all", "last": pages[-1].pk})
    assert [page.name for page in Entry.objects.filter(binned=False)] == ["Later"]


def test_a_link_does_not_give_away_the_title_of_a_secret_page(gm, player):
    bring(gm, {"Log.md": "[[abbot]]", "DM/abbot.md": "---\ntitle: The Thief\n---\n"}, shared="on")
    assert "Thief" not in shown(player, "Log") and links_on(gm, named("Log"))


def test_callouts_are_boxes(gm):
    bring_vault(gm, "callout-options")
    assert shown(gm, "Odo").count('class="callout-title"') == 2 and "[!" not in shown(gm, "Odo")


def test_properties_link_and_show_pictures(gm, player):
    bring_vault(gm, "picture-in-property")
    assert re.findall("<dt>(.*?)</dt>", shown(player, "Wren")) == ["Portrait", "Friends", "Home"]
    assert links_on(player, named("Wren")) == [("Odo", named("Odo").get_absolute_url())]
    for name in ("Odo", "Wren"):
        assert player.client.get(re.search('<dd><img src="(.*?)"', shown(player, name))[1]).status_code == 200
    _, front, text = exported_files(gm)["Journal/Wren.md"].split("---")
    assert (yaml.safe_load(front)["friends"], text.strip()) == ("[[Odo]]", "A scout.")


def test_html_leaves_its_words(gm):
    bring_vault(gm, "html")
    assert "Warms<br>" in shown(gm, "Stew") and "Meat gives strength." in shown(gm, "Stew")


def test_a_stale_path_finds_its_page_and_other_embeds_are_names(gm):
    report = bring_vault(gm, "stale-path").text
    assert named("Log").text == "We met [[Odo]] at the ford.\n\nCast.base\n\ntheme.webm"
    assert "Cast.base, theme.webm" in report


def test_a_title_names_the_page_and_aliases_link_search_and_export_once_it_is_shared(gm, player):
    bring_vault(gm, "aliases-and-title", shared="")
    odo = named("Odo the Carter")
    assert found(player, "saltbeard") == []
    gm.client.post(f"{gm.url}several-pages/", {"change": "share", "page": odo.pk})
    assert found(player, "saltbeard") == ["Odo the Carter"]
    bring(gm, {"Log.md": "[[Saltbeard]]"}, shared="on")
    assert [url for _, url in links_on(player, named("Log"))] == [odo.get_absolute_url()]
    assert "aliases:\n- Saltbeard" in exported_files(player)["Journal/Odo the Carter.md"]


def test_a_query_is_out_of_sight_and_reported(gm, player):
    assert "query" in bring_vault(gm, "queries").text
    assert not re.search("LIST FROM|this.file", shown(player, "Eelbank"))
    bring(gm, {"Fen.md": "---\nsize: wide\n---\n`=this.file.name` is `= this.size`.`$=dv.view()`"})
    assert named("Fen").text.endswith("\nFen is wide.")


def test_an_overlong_comment_is_left_out(gm):
    report = bring(gm, {"Kin.md": "Odo. %%Bram%%\n\n%%\n" + "0123456789\n" * 30_000 + "%%"}, shared="on")
    assert Entry.objects.values_list("text", "gm_notes", "visibility").get() == ("Odo.", "Bram", "everyone")
    assert "too long" in report.text


def test_a_secret_too_long_for_the_notes_makes_the_page_the_gms(gm):
    bring(gm, {"Kin.md": "Odo.\n## GM notes\n" + "word " * 11_000}, shared="on")
    assert (named("Kin").visibility, named("Kin").text.count("word")) == ("gm", 11_000)


def test_tasks_are_boxes_and_addresses_links(gm):
    bring_vault(gm, "tasks-and-addresses")
    assert shown(gm, "Errands").count("data-line") == 2
    assert 'href="https://example.org/map"' in shown(gm, "Errands")


def test_a_path_of_headings_finds_the_second_of_a_name(gm):
    bring_vault(gm, "repeated-headings")
    anchor = links_on(gm, named("Odo"))[0][1].partition("#")[2]
    after = shown(gm, "Keep").partition(f'id="{anchor}"')[2]
    assert "A crown." in after and "A spoon." not in after


@pytest.mark.parametrize("listing", ["journal/wiki/", "several-pages/", "suggest/?q=session"])
def test_numbers_in_names_sort_as_numbers(gm, listing):
    bring_vault(gm, "number-order")
    numbers = re.findall(r"Session (\d+)", gm.client.get(gm.url + listing).text)
    assert list(dict.fromkeys(numbers)) == ["1", "2", "10"]
