"""Secret boxes and earlier names, from the first release's database and exports."""

from pathlib import Path

from campaign.archive import formats
from campaign.journal.models import Entry, Figure, Revision
from campaign.models import Member
from herbarium.models import Herb
from tests import released
from tests.archive.story import edited, exported, files_of, imported
from tests.journal.desk import backlinks_on, found, history_of, path_of
from tests.seat import Seat

BOX = "> [!secret] The well\n> Zyzzyva serves [[Over the water]].\n> ![[well.png]]"
TEXT, DIARY = f"Herbs hang here.\n\n{BOX}", "> [!secret] Mine\n> I took the bell."


def assert_put_away(gm):
    player, pages = gm.invite(), Entry.objects.filter(campaign=gm.campaign)
    page, herb = pages.get(name="Mother Teasel"), Herb.objects.get(campaign=gm.campaign, name="Knitreed")
    assert (page.text, page.gm_notes.endswith(BOX)) == ("Herbs hang here.", True)
    read = [player.page(path(row)) for row in (page, herb) for path in (path_of, history_of)]
    read += [player.page("journal/wiki/"), player.page("herbs/")]
    assert "Zyzzyva" not in "".join(read) and b"Zyzzyva" not in b"".join(files_of(exported(player)).values())
    assert (found(player, "zyzzyva"), sorted(found(gm, "zyzzyva"))) == ([], ["Knitreed", "Mother Teasel"])
    linked = pages.get(name="Over the water")
    assert ["Mother Teasel" in backlinks_on(seat, linked) for seat in (gm, player)] == [True, False]
    figures = [Figure.objects.visible_to(seat.member).filter(name="well.png") for seat in (gm, player)]
    assert [one.count() for one in figures] == [1, 0]
    assert Revision.objects.filter(topic__herb=herb, values__gm_notes__icontains="Zyzzyva").exists()
    # The first is the GM's "only me" page. A player wrote the other, and could not read it in the notes.
    assert [pages.get(name=name).text for name in ("Ideas for next time", "Night 1")] == ["", DIARY]
    assert (found(player, "herbwife")[0], found(player, "bonereed")) == ("Mother Teasel", ["Knitreed"])


def test_a_stored_database_gives_up_no_secret_box(db, tmp_path):
    """Entry 2 and topic 13 are Mother Teasel, herb 1 and topic 6 Knitreed, and topic 17 is Night 1."""
    revise = 'UPDATE journal_revision SET "values" = json_set("values", %s, %s) WHERE'
    edits = [
        ("UPDATE journal_entry SET text = %s WHERE id = 2", TEXT),
        ("UPDATE journal_entry SET text = %s WHERE id IN (4, 6)", DIARY),
        ("UPDATE herbarium_herb SET description = %s WHERE id = 1", TEXT),
        (f"{revise} topic_id = 13", "$.text", TEXT),
        (f"{revise} topic_id = 6", "$.description", TEXT),
        (f"{revise} id = 1", "$.name", "Bonereed"),
        (f"{revise} topic_id = 17", "$.text", DIARY),
        ("UPDATE journal_revision SET author_id = 2 WHERE topic_id = 17",),
        ("UPDATE journal_topic SET summary = 'Zyzzyva' WHERE id IN (6, 13)",),
        ("UPDATE journal_passage SET folded = folded || ' zyzzyva' WHERE topic_id IN (6, 13)",),
        (
            "INSERT INTO journal_link (source_id, folded, secret, written) VALUES (13, %s, 0, 1)",
            "over the water",
        ),
        ("INSERT INTO pictures_picture (id, campaign_id, data, thumbnail) VALUES (900, 1, x'00', x'00')",),
        (
            "INSERT INTO journal_figure (campaign_id, topic_id, picture_id, name, folded, secret, written,"
            " created) VALUES (1, 13, 900, 'well.png', 'well.png', 0, 1, '2026-01-01')",
        ),
    ]
    released.load(released.upgrade(tmp_path, *edits))
    assert_put_away(Seat(Member.objects.get(pk=1)))


def test_nor_does_an_export_of_the_first_format(db, monkeypatch):
    def edit(tables):
        for page in tables["journal.entry"]:
            texts = {"Mother Teasel": TEXT, "Ideas for next time": DIARY, "Night 1": DIARY}
            page["text"] = texts.get(page["name"], page["text"])
        tables["herbarium.herb"][0]["description"] = TEXT
        tables["journal.figure"][0].update(topic=13, name="well.png")
        for revision in tables["journal.revision"]:
            texts = {13: {"text": TEXT}, 6: {"description": TEXT}, 17: {"text": DIARY}}
            revision["values"] |= texts.get(revision["topic"], {})
            revision["author"] = 2 if revision["topic"] == 17 else revision["author"]
        tables["journal.revision"][0]["values"]["name"] = "Bonereed"

    older = (Path(__file__).parent.parent / "archive/formats/1/darkmaster.zip").read_bytes()
    with monkeypatch.context() as then:
        then.setattr(formats, "UPGRADES", [])
        older = edited(older, edit)
    assert_put_away(imported(older))
