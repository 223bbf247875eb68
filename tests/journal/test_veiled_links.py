import html
import re

import pytest

from campaign.journal.secrets.secret_links import Veiled
from tests.archive.story import exported, imported, tables_in
from tests.journal.desk import Sheet, add_herb, change, editor, history_of, links_on, now, path_of, write

LINK = "[[Traitor|the old woman]]"


def test_a_player_gets_a_links_words_alone_and_their_save_keeps_the_link(gm, player, ann):
    secret = write(gm, "Traitor", visibility="gm")
    rows = {"text": write(gm, "Ford"), "description": add_herb(gm, "Reed"), "notes": ann}
    for field, row in rows.items():
        change(gm, row, **{field: f"Ask {LINK}."})
        sheet = editor(player, row)
        assert sheet.values[field] == "Ask the old woman."
        change(gm, row, **{field: f"Ask {LINK}.\n\nNot `{LINK}`."})
        sheet.save(**{field: "We should ask the old woman soon."})
        assert getattr(now(row), field) == f"We should ask {LINK} soon.\n\nNot `{LINK}`."
        assert links_on(gm, row) == [("the old woman", secret.get_absolute_url())]
        pages = [player.page(path_of(row)), player.page(history_of(row)), editor(player, row).response.text]
        assert not any("Traitor" in page for page in pages) and all("old woman" in page for page in pages)
    assert "Traitor" not in player.page("journal/wiki/") + player.page("search/", q="woman")
    assert "traitor" not in str(tables_in(exported(player))).lower()
    assert "the old woman" in imported(exported(player)).page("journal/wiki/")


def test_a_gm_gets_only_the_words_of_a_link_to_a_players_own_entry(gm, player):
    write(player, "Traitor", visibility="private")
    entry = write(player, "Ford", f"Ask {LINK} of [[Nowhere|home]].")
    change(gm, entry, text=editor(gm, entry).values["text"].replace("Ask", "Tell"))
    assert now(entry).text == f"Tell {LINK} of [[Nowhere|home]]."
    pages = [gm.page(path_of(entry)), gm.page(history_of(entry)), editor(gm, entry).response.text]
    for seen in (*pages, str(tables_in(exported(gm)))):
        assert "traitor" not in seen.lower() and "Nowhere" in seen


def test_a_link_to_a_secret_reads_as_one_to_nothing_until_it_is_shared(gm, player):
    entry = write(gm, "Ford", LINK)
    before, secret = editor(player, entry).values["text"], write(gm, "Traitor", visibility="gm")
    assert editor(player, entry).values["text"] == before
    change(gm, secret, name="Mira")
    change(gm, secret, visibility="everyone")
    assert links_on(player, entry) == [("the old woman", secret.get_absolute_url())]
    assert editor(player, entry).values["text"] == "[[Mira|the old woman]]"
    assert change(player, entry, text="See [[Mira|the old woman]].").text == f"See {LINK}."


@pytest.mark.parametrize(
    ("edited", "saved"),
    [
        ("Ask the old woman.\n\nRain.", "Ask @.\n\nRain."),
        ("Rain.\n\nMud.\n\nAsk **the old woman**!", "Rain.\n\nMud.\n\nAsk **@**!"),
        ("Rain, and the old woman too.", "Rain, and @ too."),
        ("Ask the old woman.\n\nRain on the old woman.", "Ask @.\n\nRain on the old woman."),
        ("Ask the very old woman.\n\nRain.", "Ask [[Traitor|the very old woman]].\n\nRain."),
        ("Ask [[Mira|the old woman]].\n\nRain.", "Ask [[Mira|the old woman]].\n\nRain."),
        ("Ask Bob.\n\nRain.", "Ask Bob.\n\nRain."),
        ("", ""),
    ],
)
def test_a_link_follows_its_words_through_an_edit(edited, saved):
    veiled = Veiled(f"Ask {LINK}.\n\nRain.", lambda link: link.words)
    assert veiled.with_links(edited) == saved.replace("@", LINK)


def begun_from(seat, page):
    address = html.unescape(re.search(r'class="missing" href="/c/\d+/([^"]+)"', page)[1])
    entry = Sheet(seat, address)
    return entry.values["visibility"], entry.values["chosen"] or []


def test_a_page_begun_from_a_dashed_link_has_the_readers_of_that_link(gm, player):
    chosen = [player.member.pk]
    for number, (row, readers) in enumerate(
        [
            (write(gm, "Open", "[[New]]"), ("everyone", [])),
            (write(gm, "Plot", "[[New]]", visibility="gm"), ("gm", [])),
            (write(gm, "Diary", "[[New]]", visibility="private"), ("private", [])),
            (write(gm, "Pact", "[[New]]", visibility="chosen", chosen=chosen), ("chosen", chosen)),
            (write(gm, "Noted", gm_notes="[[New]]"), ("gm", [])),
            (add_herb(gm, "Moonwort", description="[[New]]", hidden=True), ("gm", [])),
        ]
    ):
        assert begun_from(gm, gm.page(path_of(row))) == readers, number
    preview = Sheet(gm, "journal/new/").send(text="[[New]]", visibility="gm", preview=1)
    assert begun_from(gm, preview.text) == ("gm", [])
