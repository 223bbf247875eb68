import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Event
from campaign.time.clock import DAY
from campaign.views.chronicle import PAGE


def listed(seat, path, **query):
    return [int(pk) for pk in re.findall(r'id="event-(\d+)"', seat.page(path, **query))]


def look(gm):
    shown = listed(gm, "changes/")
    gm.send("changes/", first=shown[-1], last=shown[0])


def test_the_gm_sees_what_players_entered_on_their_own_word(gm, player, ann):
    look(gm)
    trusted = [
        player.edit("edit_sheet", who=ann, body=90),
        player.do("add_item", who=ann, supply="bandage", count=9),
        player.do("damage", who=ann, hp=1),
        player.do("roll", who=ann, skill="nature", difficulty=0, dice="95"),
    ]
    player.do("roll", who=ann, skill="nature", difficulty=0)
    player.do("note", text="Rain")
    gm.do("heal", who=ann, hp=1)
    assert listed(gm, "changes/") == [event.pk for event in reversed(trusted)]
    assert gm.page("changes/").count(">Undo<") == 4
    assert '<span class="badge secret">4</span>' in gm.page()
    assert player.get("changes/").status_code == 403
    assert "changes/" not in player.page()


def test_ordinary_treatment_is_no_change_to_look_over_unless_its_dice_were_typed(gm, player, ann):
    gm.do("add_dose", who=ann, kind="mending", count=1)
    gm.do("injure", who=ann, penalty=30, treated=True)
    gm.do("bleed", who=ann, rate=1)
    gm.do("add_item", who=ann, supply="bandage", count=2)
    look(gm)
    assert not player.edit("mend", who=ann, injury=gm.patient("Ann").injuries[0]).rolled
    player.do("stanch", who=ann, by=ann, **{"with": "bandage"})
    assert listed(gm, "changes/") == []
    typed = player.edit("treat_bleeding", who=ann, dice="80")
    assert listed(gm, "changes/") == [typed.pk]


def test_a_card_says_what_its_penalty_is_for(gm, ann):
    gm.do("critical", who=ann, hp=40, penalty=10, injury="twisted ankle")
    assert "Rolls −30: Bruised, twisted ankle" in gm.page()
    gm.do("scene", scene="fight")
    assert "Rolls −30: Bruised, twisted ankle" in gm.page()


def test_a_change_made_while_the_gm_was_reading_stays_on_the_list(gm, player, ann):
    (shown,) = listed(gm, "changes/")
    hit = player.do("damage", who=ann, hp=1)
    gm.send("changes/", first=shown, last=shown)
    assert listed(gm, "changes/") == [hit.pk]
    gm.undo(hit)
    assert "changes/" not in gm.page()


def test_a_player_who_takes_back_harm_that_the_gm_has_seen_is_listed_again(gm, player, ann):
    hit = player.do("damage", who=ann, hp=30)
    look(gm)
    player.undo(hit)
    assert listed(gm, "changes/") == [hit.pk]
    player.redo(hit)
    assert listed(gm, "changes/") == []


def test_the_tables_queries_do_not_grow_with_reminders_notes_or_changes(gm, player, ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            gm.page()
        return len(made)

    counts = []
    for hours in range(1, 4):
        gm.do("remind", **gm.filled("remind", text="Wolves", after=f"{hours}h"))
        gm.do("rest", time="8h", scene="safe", activity="rest")
        gm.do("end_night")
        player.do("damage", who=ann, hp=1)
        counts.append(queries())
    assert counts == [counts[0]] * 3


def test_with_typed_dice_turned_off_the_server_rolls_for_players(gm, player, ann):
    gm.edit("house_rules", players_type_dice=False)
    assert not player.do("roll", who=ann, skill="nature", difficulty=0, dice="95").typed
    assert gm.do("roll", who=ann, skill="nature", difficulty=0, dice="95").typed


def test_the_chronicle_is_grouped_by_night_and_one_night_reads_from_its_start(gm, player):
    first = [gm.do("note", text="We meet"), gm.do("end_night", name="The inn: a brawl")]
    gm.do("free_roll", formula="d6")
    gm.undo(gm.do("end_night"))
    gm.do("note", text="We part")
    page = player.page("chronicle/")
    order = [
        page.rindex(words) for words in ("Night 2, so far", "We part", "Night 1: The inn: a brawl", "We meet")
    ]
    assert order == sorted(order)
    assert listed(player, "chronicle/", night=1)[-2:] == [event.pk for event in first]
    assert player.get("chronicle/", night=3).status_code == 404


def test_a_long_night_is_read_page_by_page(gm):
    for number in range(PAGE + 2):
        gm.do("note", text=f"Note {number}")
    first = listed(gm, "chronicle/", night=1)
    assert f"after={first[-1]}" in gm.page("chronicle/", night=1)
    everything = Event.objects.visible_to(gm.member).order_by("pk").values_list("pk", flat=True)
    assert first + listed(gm, "chronicle/", night=1, after=first[-1]) == list(everything)


def test_only_the_story_leaves_out_the_bookkeeping(gm, ann):
    note = gm.do("note", text="Rain")
    gm.do("damage", who=ann, hp=1)
    death = gm.do("kill", who=ann)
    assert listed(gm, "chronicle/", story="on") == [death.pk, note.pk]


def test_the_gm_alone_sees_on_the_table_that_someone_has_risen(gm, player, ann):
    gm.do("soul_damage", who=ann, hp=60)
    gm.do("next_round", count=6, dice="2")
    assert ">Ann will rise as undead in 2 days.</a>" in gm.page()
    assert "typed dice" not in player.page()
    gm.do("rest", time="3d", scene="safe", activity="rest")
    assert ">Ann has risen as undead.</a>" in gm.page()
    assert not any("undead" in player.page(path) for path in ("", "calendar/"))


def test_a_secret_die_is_not_betrayed_by_the_entrys_footer(gm, player, ann, bo):
    gm.do("bleed", who=bo, rate=1)
    gm.do("soul_damage", who=ann, hp=60)
    gm.do("next_round", count=6)
    assert "server’s dice" in gm.page()
    assert "server’s dice" not in player.page()


def test_foes_are_numbered_hit_together_and_show_players_no_figures(gm, player):
    gm.do("add_foes", name="Orc", hp=437, count=3)
    gm.do("critical", who=gm.party.characters[:2], hp=311, rate=7, condition="stunned", time=2)
    assert [one.patient.hp for one in gm.party.characters] == [126, 126, 437]
    text = re.sub(r"<[^>]*>", " ", player.page())
    assert "Orc 3" in text
    assert "Orc 2 is Stunned" in text
    assert not re.search(r"437|311|126|Bleeding 7", text)


def test_a_foes_death_stops_no_span_and_a_promoted_foe_outlasts_the_clearing(gm):
    gm.do("add_foes", name="Orc", hp=10, count=2)
    first, second = gm.party.characters
    gm.do("bleed", who=first, rate=10)
    start = gm.campaign.clock
    gm.do("next_round", count=30)
    assert (gm.campaign.clock, gm.character("Orc 1").dead) == (start + 30, True)
    gm.do("promote", who=second)
    gm.do("clear_foes")
    assert [(one.name, one.foe) for one in gm.party.characters] == [("Orc 2", False)]


def test_everything_is_taken_from_the_dead_and_doses_keep_their_dates(gm, player, ann, bo):
    gm.do("add_dose", who=bo, kind="mending", count=2, age="1 day")
    gm.do("kill", who=bo)
    assert "Take from the pack" in player.page(f"characters/{bo.pk}/")
    player.do("take", who=bo, by=ann, what="all")
    ann, bo = gm.party.characters
    assert (bo.items, bo.doses, ann.carries("bandage")) == ([], [], 2)
    assert [dose.picked_at for dose in ann.doses] == [gm.campaign.clock - DAY] * 2
    assert "empty" in player.refused("take", who=bo, by=ann, what="all")


def test_one_thing_is_taken_only_from_one_who_cannot_act_by_one_who_can(gm, player, ann, bo):
    bandages = next(item for item in bo.items if item.supply == "bandage")
    form = {"who": bo, "by": ann, "what": f"item-{bandages.pk}", "count": 1}
    assert "can act" in player.refused("take", **form)
    gm.do("damage", who=bo, hp=50)
    assert "only 2" in player.refused("take", **form | {"count": 3})
    assert "one thing" in player.refused("take", **form | {"what": "all"})
    player.do("take", **form)
    assert [one.carries("bandage") for one in gm.party.characters] == [1, 1]
    gm.do("damage", who=ann, hp=60)
    assert "cannot act" in player.refused("take", **form)


def test_a_player_takes_nothing_from_a_foe_or_for_anothers_character(gm, player, ann, bo):
    gm.do("add_foes", name="Orc", hp=10, count=1)
    gm.do("add_item", who=gm.character("Orc"), name="Key", count=1)
    gm.do("kill", who=[gm.character("Orc"), ann])
    gm.do("add_item", who=ann, name="Ring", count=1)
    assert player.refused("take", who=gm.character("Orc"), by=ann, what="all") == "404"
    assert "not yours" in player.refused("take", who=ann, by=bo, what="all")
