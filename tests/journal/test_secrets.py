import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.journal.models import Entry, Figure, Revision, Unread
from campaign.journal.saving import stamp
from campaign.pictures.models import Picture
from health.darkmaster.afflictions.models.affliction import Affliction
from herbarium.environments import environments_for
from herbarium.models import Area, Herb
from herbarium.topics import save_herb
from tests.journal.desk import (
    Sheet,
    add_herb,
    change,
    editor,
    history_of,
    links_on,
    now,
    path_of,
    press,
    write,
)
from tests.pictures.files import upload
from tests.seat import Seat

MARK = "zzsecret"
LISTS = "journal/ journal/wiki/ journal/tags/ journal/timeline/ journal/recap/ journal/new/ bin/ suggest/ "
LISTS += "herbs/ herbs/here/ herbs/chart/ herbs/booklet/?secrets=1 herbs/new/ environments/ areas/ "
LISTS += "search/?q=zzsecre suggest/?q=zzsecre herbs/?name=zzsecre search/?q=ford search/?q=e"


def everything_seen(seat):
    """The text of every page of the journal and the Herbarium that these lists lead to."""
    pages, waiting = {}, [seat.url + path for path in LISTS.split()]
    ours = rf'href="({seat.url}(?:journal|herbs|texts|environments|characters|areas)/[^"#]*)'
    for url in waiting:
        if url not in pages:
            pages[url] = seat.client.get(url).text
            waiting += re.findall(ours, pages[url])
    # Tokens, times and today's date differ, and the poll's number counts every change.
    varying = r'name="(csrfmiddlewaretoken|key|seen|until|played_on)" value="[^"]*"|data-played="[^"]*"'
    return {url: re.sub(varying, "", text) for url, text in pages.items()}


def add_secrets(gm, other_player, ann, ford, reed):
    words = f"{MARK} [[Ford]] [[Reed]] [[Ann]] [[Fen]]"
    for shared in (ford, reed, ann):
        change(gm, shared, gm_notes=words)
    dated = {"kind": "entry", "tags": f"{MARK}, river"}
    pinned = write(gm, "Unwritten", words, visibility="gm", tags=MARK)
    gm.send(f"{path_of(pinned)}pin/", pinned=1)
    write(gm, MARK, words, visibility="chosen", chosen=[other_player.member.pk], **dated)
    write(other_player, MARK, words, visibility="private", **dated)
    press(gm, write(gm, f"{MARK} 2", words, visibility="gm"), "bin")
    add_herb(gm, "Reed 2", hidden=True, environment=MARK, description=words)
    add_herb(gm, MARK, hidden=True, environment="Marsh", season="spring", description=words)
    press(gm, add_herb(gm, f"{MARK} 2", hidden=True), "bin")
    gm.do("new_character", name=MARK, body=50, hidden=True)
    spy = gm.character(MARK)
    change(gm, spy, notes=words)
    gm.do("add_dose", who=spy, herb=reed, count=1)
    gm.do("forage", by=spy, area=Area.objects.get(), herb=reed, dice="90")
    gm.do("note", text=f"{MARK} at the ford", secret=True)


@pytest.mark.parametrize("viewed_by_gm", [False, True])
def test_secrets_change_nothing_on_any_page_of_a_player(gm, player, other_player, ann, viewed_by_gm):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    ford = write(gm, "Ford", "[[Unwritten]] [[Reed 2]] [[Reed]]", tags="river")
    gm.do("forage", by=ann, area=Area.objects.get(), kind="mending", name="Reed", dice="80")
    reed = Herb.objects.get()
    reader = Seat(gm.member) if viewed_by_gm else player
    if viewed_by_gm:
        reader.send("view-as/", player=player.member)
    # These would go as the pages are read.
    Unread.objects.all().delete()
    reader.page()
    before = everything_seen(reader)
    add_secrets(gm, other_player, ann, ford, reed)
    assert everything_seen(reader) == before and len(before) > 30
    if not viewed_by_gm:
        assert sum(MARK in page for page in everything_seen(gm).values()) > 20


@pytest.mark.parametrize(
    ("visibility", "readers"),
    [
        ("everyone", "gm author chosen other"),
        ("gm", "gm author"),
        ("chosen", "gm author chosen"),
        ("private", "author"),
    ],
)
def test_each_visibility_has_its_readers(gm, player, other_player, visibility, readers):
    seats = {"gm": gm, "author": player, "chosen": other_player, "other": gm.invite()}
    entry = write(player, "Plan", visibility=visibility, chosen=[other_player.member.pk])
    for path in (path_of(entry), history_of(entry), f"{path_of(entry)}edit/"):
        assert [name for name, seat in seats.items() if seat.get(path).status_code == 200] == readers.split()


def test_what_cannot_be_seen_cannot_be_pressed(gm, player, stranger):
    entry, herb = write(gm, "Plot", visibility="gm"), add_herb(gm, "Moonwort", hidden=True)
    elsewhere = write(Seat.as_gm(), "Theirs")
    paths = [f"journal/{one.pk}/{verb}/" for one in (entry, elsewhere) for verb in ("pin", "edit")]
    paths += [f"herbs/{herb.pk}/{verb}/" for verb in ("edit", "merge")]
    for row in (entry, herb, elsewhere):
        stem = history_of(row).removesuffix("history/")
        paths += [f"{stem}bin/", f"{stem}unbin/", f"{stem}history/{row.topic.revisions.get().pk}/restore/"]
    assert {player.send(path, text="x").status_code for path in paths} == {404}
    assert {stranger.get(gm.url + path).status_code for path in [*LISTS.split(), "view-as/"]} == {404}


def test_sharing_a_page_or_a_herb_never_shares_its_past(gm, player):
    entry, herb = write(gm, "Mira", MARK, visibility="gm"), add_herb(gm, MARK, hidden=True)
    change(gm, entry, text="A baker.", visibility="everyone")
    change(gm, herb, name="Reed", hidden=False)
    for row in (entry, herb):
        assert MARK not in player.page(history_of(row)) and MARK in gm.page(history_of(row))
        assert (
            player.send(f"{history_of(row)}{row.topic.revisions.earliest('pk').pk}/restore/").status_code
            == 404
        )


def test_a_gm_never_reads_what_a_page_held_while_it_was_private(gm, player):
    entry = change(
        player, write(player, "Diary", MARK, visibility="private"), text="Fine.", visibility="everyone"
    )
    assert MARK not in gm.page(history_of(entry)) and MARK in player.page(history_of(entry))


def test_a_clash_with_something_hidden_is_flagged_to_the_gm_alone(gm, player):
    add_herb(gm, "Moonwort", hidden=True), write(gm, "Mira", visibility="gm")
    for row in (add_herb(player, "moonwort"), write(player, "mira")):
        assert "has this name" in gm.page(path_of(row)) and "has this name" not in player.page(path_of(row))
    assert "Name used twice" in gm.page("herbs/") and "Name used twice" not in player.page("herbs/")
    assert "already has" in Sheet(player, "herbs/new/").refused(name="MOONWORT", kind="mending")


def test_viewing_as_a_player_leaves_out_their_private_entries_and_drafts(gm, player):
    write(player, "Diary", visibility="private"), write(player, "For the GM", visibility="gm")
    gm.send("view-as/", player=player.member)
    assert [one.name for one, *_ in gm.get("journal/wiki/").context["entries"]] == ["For the GM"]
    assert 'data-draft=""' in gm.page("journal/new/") and 'data-draft=""' not in player.page("journal/new/")


def test_viewing_as_a_player_only_reads_until_the_gm_goes_back(gm, player, ann):
    gm.send("view-as/", player=player.member)
    assert gm.refused("damage", who=ann, hp=5) == "403"
    assert Sheet(gm, "journal/new/").send(name="Forged").status_code == 403
    assert gm.get("settings/").status_code == 403
    gm.send("view-as/")
    assert write(gm, "Mine").author == gm.member


def test_only_a_gm_views_as_a_player_and_only_as_one_of_their_own(gm, player, other_player):
    assert player.send("view-as/", player=other_player.member).status_code == 403
    for seat in (gm.invite(is_gm=True), Seat.as_gm().invite()):
        assert gm.send("view-as/", player=seat.member).status_code == 404


def sees(seat, figure):
    return seat.get(f"pictures/{figure.picture_id}/").status_code == 200


def uploaded(seat):
    markdown = seat.client.post(f"{seat.url}figures/", {"figure": upload(name="Old Map.png")}).json()[
        "markdown"
    ]
    return markdown, Figure.objects.latest("pk")


def test_a_picture_is_seen_with_the_text_that_shows_it(gm, player):
    markdown, figure = uploaded(gm)
    entry = write(gm, "Ford", gm_notes=markdown)
    assert not sees(player, figure) and 'alt="old map"' in gm.page(path_of(entry))
    press(gm, entry, "reveal", seen=stamp(markdown))
    assert sees(player, figure) and f"pictures/{figure.picture_id}/" in player.page(path_of(entry))
    shown = Revision.objects.latest("pk")
    change(player, entry, text="Gone.")
    assert not sees(player, figure)
    player.send(f"{history_of(entry)}{shown.pk}/restore/")
    assert sees(player, figure)


def test_naming_a_secret_picture_does_not_uncover_it(gm, player):
    markdown, figure = uploaded(gm)
    change(player, write(gm, "Ford", gm_notes=markdown), text=markdown)
    write(player, "Guess", markdown)
    assert not sees(player, figure)


def test_a_picture_can_be_added_without_javascript_and_outlasts_an_error(gm, player):
    sheet = Sheet(gm, "journal/new/")
    assert "Fill this in" in sheet.refused(text="Look:", files={"figure": upload()})
    sheet.save(name="Ford")
    assert Entry.objects.get().text.startswith("Look:\n\n![[photo-") and sees(
        player, Figure.objects.latest("pk")
    )
    assert "not a JPEG" in gm.client.post(f"{gm.url}figures/", {"figure": upload(b"text")}).json()["error"]


def test_a_hidden_herbs_picture_and_environment_come_with_it(gm, player):
    herb = add_herb(gm, "Moonwort", hidden=True, environment="Moon", files={"picture": upload()})
    assert not sees(player, herb) and not environments_for(player.member).exists()
    gm.send(f"{path_of(herb)}reveal/")
    assert sees(player, herb) and environments_for(player.member).get().name == "Moon"


def test_merging_a_hidden_herb_into_a_known_one_reveals_nothing(gm, player):
    hidden = add_herb(
        gm, "Moonwort", hidden=True, description=MARK, environment=MARK, files={"picture": upload()}
    )
    known, entry = add_herb(player, "Honesty"), write(player, "Guess", "[[Moonwort]]")
    gm.send(f"{path_of(hidden)}merge/", into=known.pk)
    assert (now(known).gm_notes, now(known).environment, now(known).picture_id) == (MARK, None, None)
    assert links_on(player, entry) == [] and list(Herb.objects.visible_to(player.member, binned=True)) == []
    assert MARK not in editor(player, known).response.text


@pytest.mark.parametrize("visibility", ["gm", "chosen"])
def test_a_gm_who_restricts_a_players_page_shuts_its_author_out(gm, player, other_player, visibility):
    entry = change(player, write(player, "Mira", MARK, visibility="private"), text="", visibility="everyone")
    change(gm, entry, visibility=visibility, chosen=[other_player.member.pk])
    assert player.get(path_of(entry)).status_code == 404 and MARK not in gm.page(history_of(entry))


def test_an_unknown_poison_is_not_in_a_herbs_pages_and_outlasts_a_save(gm, player):
    herb = save_herb(gm.member, name="Bane", kind="antitoxin", poison=MARK)
    assert change(player, herb, description="Bitter.").poison == MARK
    assert not any(MARK in page for page in everything_seen(player).values())


def test_a_gm_who_unticks_the_author_shuts_them_out_and_one_who_adds_a_reader_does_not(
    gm, player, other_player
):
    author, other = player.member.pk, other_player.member.pk
    entry = write(player, "Pact", visibility="chosen", chosen=[other])
    change(gm, entry, chosen=[other, gm.invite().member.pk])
    assert player.get(path_of(entry)).status_code == 200
    change(gm, change(gm, entry, chosen=[author, other]), chosen=[other])
    assert player.get(path_of(entry)).status_code == 404


def test_a_gms_handout_does_not_name_a_secret_poison(gm):
    poison = next(one for one in gm.party.all(Affliction) if one.kind == "poison")
    Affliction.objects.filter(pk=poison.pk).update(name=MARK, known=False)
    add_herb(gm, "Bane", kind="antitoxin", poison=poison.key)
    assert MARK not in gm.page("herbs/booklet/") and MARK in gm.page("herbs/booklet/", secrets=1)
    assert f'class="no-print">, for {MARK}<' in gm.page(path_of(Herb.objects.get()))


def test_a_players_merge_keeps_the_links_in_the_gms_notes_working(gm, player):
    secret = write(gm, "Witch", visibility="gm")
    duplicate, kept = add_herb(gm, "Reed", gm_notes="[[Witch]]"), add_herb(gm, "Rush")
    player.send(f"{path_of(duplicate)}merge/", into=kept.pk)
    change(gm, secret, name="Hag")
    assert links_on(gm, kept) == [("Hag", secret.get_absolute_url())]


def test_an_upload_that_no_text_took_is_removed_after_a_month(gm):
    (used, shown), (_, forgotten), (_, recent) = uploaded(gm), uploaded(gm), uploaded(gm)
    entry = write(gm, "Ford", used)
    Figure.objects.exclude(pk=recent.pk).update(created=timezone.now() - timedelta(days=31))
    change(gm, entry, text="The picture is only in the history now.")
    assert set(Picture.objects.values_list("pk", flat=True)) == {shown.picture_id, recent.picture_id}
    assert not sees(gm, forgotten) and Figure.objects.get(topic=None) == recent
