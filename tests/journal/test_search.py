import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from campaign.journal.models import Passage
from campaign.journal.saving import create_entry, save
from campaign.journal.search.full_text import words_of
from campaign.journal.search.search_index import candidates
from campaign.journal.search.snippets import fold_letters, snippet
from herbarium.topics import save_herb
from tests.journal.desk import add_herb, change, found, links_on, path_of, write
from tests.seat import Seat


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("Šalvěj", "salvej"),
        ("Полынь", "полынь"),
        ("艾草", "艾"),
        ("Straße", "STRASSE"),
        ("Ἀψίνθιον", "αψινθ"),
    ],
)
def test_a_name_in_any_script_opens_links_and_is_found(gm, player, name, query):
    herb, entry = add_herb(gm, name), write(gm, "Trip", f"We saw [[{name}]].")
    gm.do("note", text=f"More {name} here")
    assert name in player.page(path_of(herb)) and links_on(player, entry) == [(name, herb.get_absolute_url())]
    hits = player.get("search/", q=query).context["hits"]
    assert [hit.label for hit in hits] == ["Herb", "Journal", "Chronicle"] and "<mark>" in hits[1].snippet


def test_search_covers_notes_tags_characters_and_areas_of_this_campaign_alone(gm, player, ann):
    change(player, ann, notes="Afraid of herons.")
    write(gm, "Birds", tags="heron")
    gm.do("add_area", name="Heron Marsh", environment="Marsh", vegetation="lush")
    elsewhere = Seat.as_gm()
    write(elsewhere, "Heron"), elsewhere.do("note", text="A heron")
    assert found(player, "heron") == ["Heron Marsh", "Birds", "Ann", "1 Thaw 1, 08:00"]


def test_every_word_must_be_there_and_quotes_make_a_phrase(gm):
    write(gm, "One", "a grey heron"), write(gm, "Two", "the heron is grey"), write(gm, "Three", "a heron")
    assert (found(gm, "grey heron"), found(gm, '"grey heron"')) == (["One", "Two"], ["One"])


@pytest.mark.parametrize(
    "query", ["%", "_", "\\", '"', "\0", "'; --", "x" * 5000, "\u0301", "(["], ids=range(9)
)
def test_odd_queries_are_only_text(gm, query):
    write(gm, "Ford", "Plain words")
    assert found(gm, query) == [] and gm.get("suggest/", q=query).status_code == 200


def test_a_name_is_found_first_among_many_newer_mentions(gm):
    write(gm, "Heron")
    for number in range(25):
        create_entry(gm.member, f"Night {number}", "A heron flew by.")
    assert found(gm, "heron")[0] == "Heron" and len(found(gm, "heron")) == 20
    assert len(gm.get("search/", q="heron", more=1).context["hits"]) == 26


def test_a_snippet_marks_the_words_as_written_and_escapes_the_rest():
    text = "Große " * 40 + "<b> Šalvěj & more"
    assert snippet(text, fold_letters(text), ["salvej"]).endswith(
        "Große &lt;b&gt; <mark>Šalvěj</mark> &amp; more"
    )


@given(st.text(max_size=300), st.text(min_size=1, max_size=3))
def test_any_text_that_holds_the_words_has_a_mark(text, query):
    if words := words_of(query):
        whole = f"{text} {query}"
        assert "<mark>" in snippet(whole, fold_letters(whole), words)


@pytest.mark.parametrize(
    "path",
    [
        "journal/",
        "journal/wiki/",
        "journal/timeline/",
        "herbs/",
        "herbs/booklet/",
        "herbs/chart/",
        "search/?q=reed",
    ],
)
def test_queries_do_not_grow_with_rows(gm, player, path):
    counts = []
    for batch in (range(2), range(2, 8)):
        for number in batch:
            create_entry(
                gm.member, f"Page {number}", "[[Reed 1]]", ["tag"], at=number if number % 2 else None
            )
            save_herb(
                gm.member, name=f"Reed {number}", kind="mending", environment="Fen", description="[[Page 0]]"
            )
        with CaptureQueriesContext(connection) as queries:
            assert player.client.get(player.url + path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_results_are_ranked_by_name_tag_whole_word_and_mentions(gm):
    pages = {
        "Heron": "",
        "Heron Marsh": "",
        "Birds": "",
        "Often": "A heron, a heron, a heron and a heron.",
        "Once": "A heron.",
        "Inside": "Acheron, Acheron, Acheron.",
    }
    for name, text in pages.items():
        create_entry(gm.member, name, text, ["herons"] * (name == "Birds"))
    assert found(gm, "heron") == list(pages)


def test_secret_texts_change_neither_the_order_nor_the_number_of_a_players_results(gm, player, monkeypatch):
    monkeypatch.setattr("campaign.journal.search.full_text.MOST_RANKED", 3)
    monkeypatch.setattr("campaign.journal.views.search.ON_A_PAGE", 3)
    pages = [create_entry(gm.member, f"Page {number}", "heron " * 2 ** (4 - number)) for number in range(4)]
    before = found(player, "heron")
    for page in pages:
        save(page, gm.member, {"gm_notes": "heron heron"})
        create_entry(gm.member, f"Heron {page.pk}", "heron", visibility="gm")
    assert found(player, "heron") == before == ["Page 1", "Page 2", "Page 3"]


def test_the_index_follows_edits_and_holds_only_its_own_campaign(gm):
    ford, elsewhere = write(gm, "Ford", "herons"), Seat.as_gm()
    write(elsewhere, "Mill", "otters")
    change(gm, ford, text="otters")
    batches = [list(candidates(Passage, gm.campaign.pk, [word], 9)) for word in ("heron", "otter", "ot")]
    assert batches == [[], *[[str(ford.topic.passages.get().pk)]] * 2]
