import html
from io import BytesIO

import pytest
from PIL import Image

from campaign.journal.models import Entry, Figure
from campaign.pictures.models import Picture
from tests.archive.story import SECRET, exported, page, tell_story, zipped
from tests.pictures.files import picture_bytes, upload
from tests.seat import Seat, complaints

MILLER = (
    "---\ntags: [npc, old roads]\naliases: [Hob]\nage: 61\n---\n\nLives at [[Mill]].\n\n![[face.png|200]]\n"
)


def bring(seat, files, **values):
    data = files if isinstance(files, bytes) else zipped(files)
    return seat.client.post(f"{seat.url}bring-notes/", {"file": upload(data, "vault.zip"), **values})


def texts():
    return dict(Entry.objects.values_list("name", "text"))


def test_notes_become_gm_only_pages_with_links_pictures_and_tags(gm, player):
    bring(
        gm,
        {
            "Vault/People/Miller.md": MILLER,
            "Vault/Mill.md": "By the river.",
            "Vault/art/face.png": picture_bytes(),
        },
    )
    miller = Entry.objects.get(name="Miller")
    assert (miller.kind, miller.text) == (
        "person",
        "---\nage: '61'\n---\n\nLives at [[Mill]].\n\n![[face.png|200]]",
    )
    assert [tag.name for tag in miller.tags.all()] == ["npc", "old roads"]
    url = miller.topic.figures.get(written=True).picture.get_absolute_url()
    assert (gm.client.get(url).status_code, player.client.get(url).status_code) == (200, 404)
    assert not Entry.objects.visible_to(player.member)


def test_shared_notes_keep_their_comments_from_the_players(gm, player):
    bring(gm, {"Mill.md": "Open. %%A ghoul lives here.%%\n`%%code%%`"}, shared="on")
    mill = Entry.objects.visible_to(player.member).get()
    assert (mill.text, mill.gm_notes) == ("Open. \n`%%code%%`", "A ghoul lives here.")


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("[[People/Miller]]", "[[Miller]]"),
        ("[[miller.md#Past|him]]", "[[Miller#Past|him]]"),
        ("[[Hob]]", "[[Miller|Hob]]"),
        ("![[Miller]]", "[[Miller]]"),
        ("[the inn](../Far%20North/Inn.md)", "[[Inn (Far North)|the inn]]"),
        ("[[Inn]]", "[[Inn (Home)]]"),
        ("| [[Hob]] |", "| [[Miller\\|Hob]] |"),
        ("[[Šalvěj]]", "[[Šalvěj]]"),
        ("[[Nobody]] [a](https://example.org/Miller.md) `[[Hob]]`",) * 2,
    ],
)
def test_a_link_in_any_form_leads_to_its_page(gm, written, kept):
    others = dict.fromkeys(["Inn.md", "Far North/Inn.md", "Home/Inn.md", "S\u030calve\u030cj.md"], "")
    bring(gm, others | {"People/Miller.md": MILLER, "Home/Test.md": written})
    assert texts()["Test"] == kept
    assert "Šalvěj" in texts()


@pytest.mark.parametrize(
    "tags",
    [
        "tags: [a, b]",
        "tags:\n  - a\n  - '#b'",
        "Tags: a b",
        "tag: a, b",
        'tags: "a\\0 b"',
        "tags:\n\t- a\n\t- b",
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_tags_are_read_however_they_are_written_and_saved(gm, tags, saved):
    bring(gm, {"Note.md": saved(f"---\n{tags}\n---\nOne\nTwo\n")})
    assert texts() == {"Note": "One\nTwo"}
    assert [tag.name for tag in Entry.objects.get().tags.all()] == ["a", "b"]


def test_pictures_of_one_name_stay_apart(gm):
    page(gm, "Earlier", colour="red")
    files = {"A/A.md": "![](red.png)", "B/B.md": "![[red.png]]"}
    bring(gm, files | {"A/red.png": picture_bytes((1, 1)), "B/red.png": picture_bytes((2, 2))})
    shown = Figure.objects.filter(written=True).order_by("pk")
    assert {one.topic.name: Image.open(BytesIO(one.picture.data)).width for one in shown} == {
        "Earlier": 30,
        "A": 1,
        "B": 2,
    }


def test_the_report_names_all_that_was_left_out(gm):
    files = {
        "Good.md": "![[bad.png]] ![[gone.png]]",
        "Odd.md": "---\ntags: [open\n---\nWords",
        "Old.md": "Šalvěj".encode("cp1250"),
        "Long.md": "x" * 200_001,
        "bad.png": "words",
        "spare.png": picture_bytes(),
        "rules.pdf": "",
        ".obsidian/app.json": "{}",
    }
    report = html.unescape(bring(gm, files).text)
    for words in (
        "gone.png",
        "not valid YAML",
        "not UTF-8",
        "too long",
        "not a JPEG",
        "spare.png",
        "rules.pdf",
    ):
        assert words in report
    assert ".obsidian" not in report
    assert texts() == {"Good": files["Good.md"], "Odd": "Words"}


def test_bringing_notes_twice_adds_and_changes_nothing(gm):
    bring(gm, {"Miller.md": MILLER, "face.png": picture_bytes()})
    before = texts()
    assert "already has" in bring(gm, {"miller.md": "![[face.png]]", "face.png": picture_bytes()}).text
    assert (texts(), Picture.objects.count()) == (before, 1)


def test_an_export_comes_back_as_notes_with_its_gm_notes_apart(db):
    data, gm = exported(tell_story("darkmaster")[0]), Seat.as_gm()
    bring(gm, data)
    night = Entry.objects.get(campaign=gm.campaign, name="First night")
    assert SECRET in night.gm_notes
    assert SECRET not in night.text
    assert night.topic.figures.get().written


def test_only_a_gm_brings_notes_and_only_from_a_zip_that_has_some(gm, player):
    assert bring(player, {"Note.md": ""}).status_code == 403
    assert "no Markdown" in complaints(bring(gm, {"Note.docx": ""}))
    assert "not a zip" in complaints(bring(gm, b"# Note"))


def test_sharing_an_exports_notes_does_not_share_those_that_were_secret(db):
    data, gm = exported(tell_story("darkmaster")[0]), Seat.as_gm()
    player = gm.invite()
    bring(gm, data, shared="on")
    shared = Entry.objects.visible_to(player.member).values_list("name", flat=True)
    assert "First night" in shared
    assert not [name for name in shared if SECRET in name or name in ("A letter", "My screen")]


@pytest.mark.parametrize(
    ("written", "text", "notes"),
    [
        ("Open.<!-- Shut. -->", "Open.", "Shut."),
        ("Open.\n\n> [!Secret]-\n> Shut.\n\nMore.", "Open.\n\n\nMore.", "Shut."),
        ("> [!gm]\n> Shut.\n\nOpen.", "Open.", "Shut."),
        ("```ad-tip\ntitle: Fords\ncollapse: true\nWade.\n```", "> [!tip]- Fords\n> Wade.", ""),
        ("A ==bold== claim[^1] ^abc123\n\n[^1]: Hearsay", "A **bold** claim(1)\n\n(1): Hearsay", ""),
        ("# mill\n\nBy the river.\n# Mill", "By the river.\n# Mill", ""),
        ("See ![[handout.pdf]].", "See handout.pdf.", ""),
        *((same, same, "") for same in ["`<!-- ==a== -->`", "a == b == c", "Head\n=====", "[[Inn#^abc]]"]),
    ],
)
def test_obsidians_own_marks_become_plain_markdown_and_what_it_hides_stays_hidden(gm, written, text, notes):
    bring(gm, {"Mill.md": written}, shared="on")
    assert Entry.objects.values_list("text", "gm_notes").get() == (text, notes)


def test_the_report_tells_remarks_from_what_was_left_out(gm, ann):
    report = bring(gm, {"Ann.md": "![[gone.png]]"}).context["vault"]
    assert not report.left_out
    assert [item.detail for (item,) in report.remarks.values()] == ["gone.png", "the character"]


def test_a_vaults_pages_are_shared_hidden_or_binned_together(gm, player):
    older, theirs = page(gm, "Plot", visibility="gm"), page(player, "Mine")
    private = page(gm, "Screen", visibility="private")
    pages = bring(gm, {"Mill.md": "Open. %%Shut.%%", "Inn.md": ""}).context["vault"].pages
    address = f"{gm.url}several-pages/?since={pages[0].pk}"
    assert gm.client.get(address).text.count(" checked") == 2

    def seen_after(change, seat):
        ticked = [one.pk for one in (*pages, older, theirs, private)]
        gm.client.post(address, {"change": change, "page": [*ticked, "x"]})
        return {entry.name for entry in Entry.objects.visible_to(seat.member)}

    assert seen_after("share", player) == {"Mine", "Mill", "Inn"}
    assert "Shut." not in player.client.get(pages[1].get_absolute_url()).text
    assert seen_after("hide", player) == seen_after("nonsense", player) == {"Mine"}
    assert seen_after("bin", gm) == {"Mine", "Plot", "Screen"}
    assert len(bring(gm, {"Mill.md": ""}).context["vault"].pages) == 1


def test_the_report_gives_each_reason_once(gm):
    report = bring(gm, {"Note.md": "", **{f"{number}.pdf": "" for number in range(30)}}).text
    assert (report.count("neither Markdown"), report.count(".pdf")) == (1, 30)


def test_a_zip_with_old_windows_names_opens(gm):
    bring(gm, zipped({"CafX.md": "Warm."}).replace(b"CafX", "Café".encode("cp437")))
    assert texts() == {"Café": "Warm."}
