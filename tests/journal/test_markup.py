import re

import pytest

from campaign.journal.gist import gist_of, summary_of
from campaign.journal.markup import Surroundings, Text


def html(markdown):
    return Text(markdown).html(Surroundings({}, {"odo.png": "/odo"}, "/new/")).replace("\n", "")


def nested(depth):
    return "".join(f"{'  ' * level}- step {level}\n" for level in range(depth)) + "\nThen [[Mill]]."


@pytest.mark.parametrize("depth", [10, 50])
def test_a_deep_list_hides_nothing_after_it(depth):
    text = Text(nested(depth))
    assert text.plain.endswith(f"step {depth - 1} Then Mill.") and text.links == {"mill"}


@pytest.mark.parametrize(
    "markdown", [nested(51), ">" * 5000 + " deep\n\nThen [[Mill]]."], ids=["list", "quote"]
)
def test_one_too_deep_to_draw_is_too_intricate_and_keeps_its_words(markdown):
    assert Text(markdown).is_too_intricate and "Then [[Mill]]." in html(markdown)


def test_callouts_are_titled_boxes_that_nest_and_fold():
    assert html("> [!infobox|right]- *Odo*\n> Drives.\n>> [!tip]\n>> Kin.\n\n> Said.") == (
        '<details class="callout"><summary class="callout-title"><em>Odo</em></summary><p>Drives.</p>'
        '<div class="callout green"><p class="callout-title">Tip</p><p>Kin.</p></div></details>'
        "<blockquote><p>Said.</p></blockquote>"
    )
    assert '<details class="callout" open="">' in html("- a\n  >[!Read aloud]+\n  >---")


def test_a_summary_keeps_headings_and_items_apart():
    text = gist_of("“Dry beds.”\n\n> [!tip] The widow\n> She rows\n> well.\n\n- [ ] Buy *linen*\n- [ ] Go")
    assert summary_of(text) == "“Dry beds.” The widow · She rows well. Buy linen · Go"


def test_a_long_summary_ends_with_a_whole_word():
    assert summary_of(gist_of("Far " + "Woundwort " * 50)).endswith(" Woundwort …")


def test_properties_are_a_list_with_links_and_pictures_and_come_last_in_a_summary():
    markdown = '---\nkin: ["[[Odo|him]]", no]\nfoes:\nhome_town: [[Fen]]\nface: "![[odo.png]]"\n---\nA scout.'
    assert re.findall("<dt>(.*?)</dt>", html(markdown)) == ["Kin", "Home town", "Face"]
    assert (Text(markdown).links, Text(markdown).figures) == ({"odo", "fen"}, {"odo.png"})
    assert Text(markdown).plain == "A scout. Kin him, no Home town Fen Face"


@pytest.mark.parametrize("between", ["Just words", "a: b: c", "# Words"])
def test_words_between_two_rules_stay(between):
    assert Text(f"---\n{between}\n\n---\nMore").plain == f"{between.lstrip('# ')} More"


@pytest.mark.parametrize(
    ("markdown", "drawn"),
    [
        ("Warms<br>Fills<BR />Cheers", "Warms<br>Fills<br>Cheers"),
        ('<font color="#a00">Meat</font> <span style="x">*now*</span>', "Meat <em>now</em>"),
        ("<div>\nOne\n</div>", "One<br>"),
        ("Ask <name>, `<br>`", "Ask &lt;name&gt;, <code>&lt;br&gt;</code>"),
    ],
)
def test_a_tag_goes_and_leaves_its_words(markdown, drawn):
    assert html(markdown) == f"<p>{drawn}</p>"


def test_tasks_are_boxes_that_know_their_lines():
    markdown = "---\na: b\n---\n- [ ] Salt\n\n> 1. [x] [[Ferry]]"
    assert Text(markdown).tasks == [(3, False), (5, True)]
    assert (html(markdown).count('type="checkbox"'), html(markdown).count("checked")) == (2, 1)
    assert "[" not in html(markdown)


def test_a_bare_address_is_a_link_and_a_files_name_is_not():
    drawn = html("At https://example.org/map, www.example.org, Odo.md or [https://a.org](https://b.org).")
    assert re.findall('href="(.*?)"', drawn) == [
        "https://example.org/map",
        "http://www.example.org",
        "https://b.org",
    ]


def test_a_repeated_heading_has_its_own_anchor_and_is_found_by_its_path():
    drawn = html("## Hall\n### Loot\nSpoon\n## Cellar\n### Loot\nCrown\n## [[Odo|Carter]]\n[[#Cellar#Loot]]")
    ids = re.findall('id="(.*?)"', drawn)
    assert len(ids) == len(set(ids)) and {"at-loot", "at-loot-1", "at-carter", "at-odo-carter"} < set(ids)
    assert '<span id="at-cellar--loot"></span>Loot</h3><p>Crown' in drawn
    assert 'href="#at-cellar--loot"' in drawn
