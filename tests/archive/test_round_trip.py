import random
import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps
from django.db import connection, models
from django.utils import timezone
from PIL import Image

from campaign.archive.deletion import purge
from campaign.archive.importing import import_campaign
from campaign.archive.tables import LEFT_OUT, all_tables
from campaign.chronicle.undo import TOO_OLD
from campaign.journal import index
from campaign.journal.models import Entry, Meaning
from campaign.models import Campaign, Event, Member
from campaign.models.rulesets import RULESETS
from characters.models import Character
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.models.bout import Bout
from tests.archive.story import PRIVATE, SECRET, exported, files_of, imported, page, tables_in, tell_story
from tests.pictures.files import upload
from tests.random_play import put_back
from tests.seat import Seat, complaints
from tests.world import SHEETS, World


def comparable(seat, *ignored):
    tables = tables_in(exported(seat))
    # The importer's seat takes their name.
    tables["campaign.member"][0]["name"] = ""
    return {label: [row | dict.fromkeys(ignored) for row in rows] for label, rows in tables.items()}


def words_in(data):
    return " ".join(f"{name} {file.decode(errors='ignore')}" for name, file in files_of(data).items()).lower()


def colours_in(data):
    pictures = (file for name, file in files_of(data).items() if name.endswith(".webp"))
    return {tuple(round(c / 128) for c in Image.open(BytesIO(one)).getpixel((0, 0))) for one in pictures}


def test_a_copy_exports_exactly_as_its_original(story):
    gm = story[0]
    copy = imported(exported(gm))
    assert comparable(copy) == comparable(gm)
    readable = [{n: f for n, f in files_of(exported(seat)).items() if "/" in n} for seat in (gm, copy)]
    assert readable[0] == readable[1]


def test_links_pictures_and_secrets_work_in_a_copy_whose_original_is_gone(story):
    gm = story[0]
    copy = imported(exported(gm))
    gm.campaign.delete()
    night = Entry.objects.get(name="First night")
    assert Meaning.objects.get(link__source=night.topic).topic.entry.name == "Old Hob"
    assert SECRET in night.gm_notes
    newcomer = copy.invite()
    assert newcomer.client.get(night.topic.figures.get().picture.get_absolute_url()).status_code == 200
    assert SECRET.lower() not in words_in(exported(newcomer))
    assert not Entry.objects.visible_to(newcomer.member).filter(name="A letter")
    assert Entry.objects.visible_to(copy.member).filter(name="My screen")


def test_play_continues_identically_in_the_copy(story, monkeypatch):
    gm = story[0]
    copy, before = imported(exported(gm)), comparable(gm, "created")
    for seat in (gm, copy):
        chance = random.Random(18)
        monkeypatch.setattr(random, "SystemRandom", lambda chance=chance: chance)
        for time in ("3r", "2h", "1d", "3d", "12d", "40d"):
            seat.do("rest", time=time, scene="safe", activity="rest")
    assert comparable(copy, "created") == comparable(gm, "created") != before


def test_undo_starts_afresh(story):
    copy = imported(exported(story[0]))
    assert TOO_OLD in complaints(copy.undo(copy.latest))
    before = copy.state()
    copy.undo(copy.do("rest", time="1r", scene="safe", activity="rest"))
    assert copy.state() == before


def test_an_import_seats_nobody_but_the_importer(story, stranger):
    gm, player, _ = story
    response = stranger.post("/import/", {"file": upload(exported(gm), "campaign.zip")})
    seats = Member.objects.filter(campaign=int(response.url.split("/")[2]))
    assert [(seat.is_gm, seat.user is None) for seat in seats][:1] == [(True, False)]
    assert seats.filter(user=None).count() == seats.count() - 1
    assert Character.objects.get(owner__in=seats.filter(name=player.member.name))
    assert player.client.get(response.url).status_code == gm.client.get(response.url).status_code == 404


def test_a_gms_export_lacks_only_what_others_keep_private_and_says_so(story):
    data = exported(story[0])
    assert SECRET.lower() in words_in(data)
    assert not re.search(f"{PRIVATE.lower()}|dear diary", words_in(data))
    assert (2, 0, 0) in colours_in(data)
    assert (2, 2, 0) not in colours_in(data)
    assert b'"only me"' in files_of(data)["README.txt"]
    assert "“only me”" in story[0].page("export/")


def test_a_players_export_holds_what_they_see(story):
    data = exported(story[1])
    words = words_in(data)
    assert all(seen in words for seen in ("dear diary", "for one.", "полынь", "owes [[old hob]]"))
    assert not re.search(
        rf'{SECRET.lower()}|{PRIVATE.lower()}|\b4777[,}}]|rises_in|precautions"|"faces"', words
    )
    assert {(0, 1, 0), (1, 1, 1), (0, 0, 2)} <= colours_in(data)
    assert not colours_in(data) & {(0, 0, 0), (2, 0, 0), (2, 2, 0)}
    assert len(tables_in(data)["campaign.event"]) == Event.objects.visible_to(story[1].member).count()


def test_a_gm_viewing_as_a_player_does_not_get_their_private_entries(story):
    gm, player, _ = story
    session = gm.client.session
    session[f"view_as_{gm.campaign.pk}"] = player.member.pk
    session.save()
    words = words_in(exported(gm))
    assert "for one." in words
    assert not re.search(f"dear diary|{SECRET.lower()}", words)


def test_a_players_export_can_be_played_on(story):
    copy = imported(exported(story[1]))
    assert copy.member.is_gm
    assert story[0].party.characters[0].name in copy.page()
    copy.do("rest", time="2d", scene="safe", activity="rest")


def test_an_export_holds_nothing_of_another_campaign(gm):
    alone = exported(gm)
    tell_story("darkmaster")
    assert files_of(exported(gm)) == files_of(alone)


def test_every_model_is_exported_or_listed_as_left_out():
    labels = {model._meta.label_lower for model in apps.get_models(include_auto_created=True)}
    listed = {label for label in labels if {label, label.split(".")[0]} & LEFT_OUT.keys()}
    assert labels - listed == all_tables().keys(), "Register a Table for it in its app's exports.py."


@pytest.mark.parametrize("table", all_tables().values(), ids=lambda table: table.label)
def test_every_field_is_exported_and_checked_or_listed_as_left_out(table):
    fields = table.model._meta.concrete_fields
    implied = {f.name for f in fields if f.name in ("id", "campaign") or type(f).__name__ == "Folded"}
    assert {f.name for f in fields} - implied - set(table.left_out) == {f.name for f in table.fields()}
    assert {*table.rules, *table.gm_fields, *table.left_out, *table.loose} <= {f.name for f in fields}
    assert {f.name for f in table.fields() if isinstance(f, models.JSONField)} <= table.rules.keys()


def test_a_table_that_grants_players_nothing_is_the_gms_alone(story):
    assert [len(tables_in(exported(seat))["health.reminder"]) > 0 for seat in story[:2]] == [True, False]


def test_the_markdown_opens_in_obsidian(db):
    data = exported(tell_story("darkmaster")[0])
    files = files_of(data)
    night = files["Journal/First night.md"].decode()
    assert night.startswith("---\ntags:\n- old-roads\nkind: entry\ngame date: ")
    assert "We met [[Old Hob]] and picked [[Полынь|полынь]]." in night
    assert re.search(r"!\[\[(.*?)]]", night)[1] in files
    assert f"> [!warning] GM-only notes\n> {SECRET} [[{SECRET} plot]]" in night
    assert b"environment: Scree" in files["Herbs/Полынь.md"]


def test_any_title_gives_a_safe_file_of_its_own_that_links_find(gm):
    for name in ("../Who: me?", "who me", "CON", "艾" * 120, "..."):
        page(gm, name, "[[../Who: me?]] and `[[../Who: me?]]`")
    files = files_of(exported(gm))
    stems = ["Who me", "who me (2)", "_CON", "艾" * 66, "Untitled"]
    assert [name for name in files if name.endswith(".md")] == [f"Journal/{stem}.md" for stem in stems]
    assert b"[[Who me|../Who: me?]] and `[[../Who: me?]]`" in files["Journal/_CON.md"]


def test_the_queries_of_an_export_do_not_grow_with_the_journal(gm, django_assert_max_num_queries):
    for number in range(60):
        page(gm, f"Page {number}", "[[Page 1]]", tags=["tag"])
    with django_assert_max_num_queries(len(all_tables()) + 5):
        exported(gm)


def test_a_stranger_cannot_export(gm):
    assert Seat.as_gm().client.get(f"{gm.url}export/zip/").status_code == 404


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_gap_in_a_players_export_betrays_what_is_hidden(db, ruleset):
    def export_after(secrets):
        with put_back():
            world = World(ruleset)
            secrets(world)
            world.gm.do("new_character", name="Latecomer", **SHEETS[ruleset])
            world.gm.undo(world.gm.do("note", text="Never mind."))
            tables = tables_in(exported(world.player))
        counters = ("position", "revision", "undone_at")
        return {label: [[row.get(n) for n in counters] for row in rows] for label, rows in tables.items()}

    def plot(world):
        world.gm.do("new_character", name=SECRET, hidden=True, **SHEETS[ruleset])
        world.gm.do("note", text=SECRET, secret=True)

    assert export_after(plot) == export_after(lambda world: None)


def test_a_players_export_has_what_a_gm_only_affliction_does_now_and_not_what_it_will(gm, player, ann):
    workings = {"transmission": SECRET, "first_save": 3, "fail_damage": "7d10", "daily_damage": "9d10"}
    gm.do("add_affliction", name="Grey pox", kind="disease", level=4, penalty=15, **workings)
    pox = Affliction.objects.get(name="Grey pox")
    Bout.objects.create(patient=gm.patient("Ann"), **pox.course)

    def bout():
        return tables_in(exported(player))["darkmaster.bout"][0]

    assert bout().items() >= {"name": "an unknown disease", "level": None, "penalty": 15}.items()
    assert not any(bout()[name] for name in workings)
    imported(exported(player)).do("rest", time="2d", scene="safe", activity="rest")
    Affliction.objects.update(known=True)
    assert bout().items() >= workings.items()


def test_an_import_holds_no_long_transaction_and_one_that_is_killed_is_swept_away(
    transactional_db, monkeypatch
):
    def be_killed(campaign):
        assert not connection.in_atomic_block
        raise KeyboardInterrupt

    gm = Seat.as_gm()
    monkeypatch.setattr(index, "rebuild", be_killed)
    with pytest.raises(KeyboardInterrupt):
        imported(exported(gm))
    assert list(Member.objects.exclude(user=None)) == [gm.member]
    purge()
    assert Campaign.objects.count() == 2
    later = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    purge()
    assert list(Campaign.objects.all()) == [gm.campaign]


def test_someone_whom_a_count_has_killed_can_be_imported(gm, ann):
    gm.do("critical", who=ann, dies_in=1)
    gm.do("next_round", count=1)
    assert imported(exported(gm)).character("Ann").dead


def test_a_gms_zip_cannot_be_mistaken_for_a_players(gm, player):
    assert gm.get("export/zip/").filename.endswith(" (GM only).zip")
    assert player.get("export/zip/").filename.endswith(f" ({player.member}).zip")


def test_a_second_copy_is_named_apart(gm):
    names = [import_campaign(gm.member.user, BytesIO(exported(gm))).campaign.name for _ in range(2)]
    assert names == ["The Long Road (2)", "The Long Road (3)"]
