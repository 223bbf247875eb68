import pytest

from campaign.journal.markup import Text
from campaign.journal.models import Entry
from campaign.journal.saving import create_entry
from campaign.journal.story import clauses
from campaign.lines.kinds import KINDS
from campaign.lines.templates import names_in
from campaign.models.rulesets import RULESETS
from campaign.time.clock import DAY
from herbarium.models import Area, Herb
from tests.journal.desk import Sheet, links_on, write
from tests.sample import sample_gm


def recap(seat, **query):
    return Sheet(seat, "journal/recap/", **query).values


def test_the_recap_tells_one_night_with_links(gm, ann):
    gm.do("note", text="Last week’s news")
    gm.do("end_night")
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush")
    gm.do("note", text="Ann leads us into the Fen.")
    gm.do("forage", by=ann, area=Area.objects.get(), kind="mending", name="Knitreed", dice="80")
    gm.do("rest", time="2d", scene="safe", activity="rest")
    gm.undo(gm.do("note", text="A slip of the pen"))
    gm.do("damage", who=ann, hp=61)
    gm.do("end_night", name="Into the Fen")
    assert recap(gm)["name"] == "Into the Fen"
    assert recap(gm)["text"].split("\n\n") == [
        "It is 1 Thaw 1. [[Ann]] leads us into the [[Fen]]. Searching Fen, Ann turns up a dose of "
        "[[Knitreed]]. The party halts for 2 days.",
        "Two days later, Ann is left Incapacitated and Bruised. The story stands at 3 Thaw 1.",
    ]


def test_the_recap_is_of_the_night_in_play_unless_another_is_asked_for(gm):
    gm.do("note", text="Old news")
    first = gm.do("end_night")
    gm.do("note", text="Fresh news")
    assert (recap(gm)["name"], recap(gm)["text"]) == ("Night 2", "It is 1 Thaw 1. Fresh news")
    assert recap(gm, night=first.pk)["text"].endswith(". Old news")
    assert {gm.get("journal/recap/", night=night).status_code for night in (gm.latest.pk, "x", 10**30)} == {
        404
    }


def test_a_gms_recap_keeps_secrets_to_its_notes(gm, player):
    write(gm, "Lantern", visibility="gm")
    gm.do("note", text="A Lantern shines")
    gm.do("note", text="The Lantern is a trap", secret=True)
    entry = Entry.objects.get(pk=Sheet(gm, "journal/recap/").save())
    assert (entry.text, entry.gm_notes) == (
        "It is 1 Thaw 1. A Lantern shines",
        "The [[Lantern]] is a trap",
    )
    assert "trap" not in player.page("journal/recap/")


@pytest.mark.parametrize(
    "note", ["# 2 * 3 * 4 <b> _x_ `y` [a](b) \\", "- one", "1. first", "---", "A &amp; B"]
)
def test_a_note_stays_plain_text_in_the_recap(gm, note):
    gm.do("note", text=note)
    assert Text(recap(gm)["text"]).plain.endswith(f". {note}")


def test_the_timeline_merges_entries_and_events_by_day_and_pages_through_them_all(gm, player):
    gm.do("note", text="We set out")
    for day in range(-70, 1):
        create_entry(gm.member, f"Day {day}", at=day * DAY)
    first = player.get("journal/timeline/").context["page"]
    rest = player.get(f"journal/timeline/{first.next}").context["page"]
    assert [line.sentence for line in first.rows[0].lines] == ["We set out"] and not rest.next
    names = [entry.name for day in first.rows + rest.rows for entry in day.entries]
    assert names == [f"Day {day}" for day in range(0, -71, -1)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_sample_has_linked_entries_and_herbs_with_secrets(db, ruleset):
    gm = sample_gm(ruleset)
    labels = [label for label, _ in links_on(gm, Entry.objects.get(name="Over the water"))]
    assert {"Eelbank Ferry", "the old woman", "Šalvěj"} < set(labels)
    assert Herb.objects.filter(hidden=True).count() == 1
    assert "Lantern Man" in gm.page("journal/wiki/") and "Lantern Man" not in gm.invite().page(
        "journal/wiki/"
    )
    assert "Šalvěj" in gm.page("herbs/here/")


def test_those_who_fall_alike_share_a_sentence(gm, ann, bo):
    gm.do("damage", who=[ann, bo], hp=61)
    assert recap(gm)["text"].endswith("[[Ann]] and [[Bo]] are Incapacitated and Bruised.")


def test_what_befalls_foes_is_told_apart_from_the_party(gm, ann):
    gm.do("add_foes", name="Orc", count=1, hp=10)
    gm.do("damage", who=ann, hp=61)
    gm.do("damage", who=gm.party.characters[-1], hp=11)
    assert recap(gm)["text"].endswith("[[Ann]] is left Incapacitated and Bruised. Orc goes down.")


def test_the_recap_points_to_one_that_the_writer_can_read_already(gm, player):
    gm.do("note", text="We set out.")
    Sheet(gm, "journal/recap/").save(name="The plot", visibility="gm")
    assert "The plot" in gm.page("journal/recap/") and "already" not in player.page("journal/recap/")


def test_each_night_has_a_draft_of_its_own(gm):
    gm.do("note", text="We set out.")
    first, mark = Sheet(gm, "journal/recap/").form.draft_key, gm.do("end_night")
    gm.do("note", text="We arrive.")
    assert Sheet(gm, "journal/recap/", night=mark.pk).form.draft_key == first
    assert Sheet(gm, "journal/recap/").form.draft_key != first


def test_whoever_fell_and_was_brought_round_is_not_left_lying(gm, ann):
    gm.do("damage", who=ann, hp=61)
    gm.do("heal", who=ann, hp=40)
    assert "is no longer Incapacitated" in recap(gm)["text"]


def test_a_name_is_never_taken_for_part_of_a_sentence(gm, ann):
    gm.do("new_character", name="Death is Near", body=60)
    gm.do("damage", who=[ann, gm.character("Death is Near")], hp=61)
    assert recap(gm)["text"].endswith("[[Ann]] and [[Death is Near]] are Incapacitated and Bruised.")


def test_a_cure_is_told_as_well_as_the_fever(gm, ann):
    gm.do("afflict", who=ann, to=gm.affliction("bog_fever"))
    gm.edit("correct_bout", who=ann, bout=gm.patient("Ann").bouts[0], ended=True)
    assert recap(gm)["text"].endswith(
        "Bog Fever takes hold of [[Ann]], but in the end Ann is cured of Bog Fever."
    )


def test_a_fight_in_which_nobody_fell_is_told_once(gm, ann):
    gm.do("add_foes", name="Orc", count=2, hp=10)
    for _ in range(3):
        gm.do("next_round", count=1)
    assert recap(gm)["text"].endswith(
        "against two Orcs. The fighting lasts three rounds, and none of the party falls."
    )


def test_play_begins_a_new_night_and_tidying_up_does_not(gm, ann):
    gm.do("end_night", name="The ford")
    gm.do("add_item", who=ann, name="Rope", count=1)
    gm.do("note", text="Next week, the ambush", secret=True)
    assert recap(gm)["name"] == "The ford"
    gm.do("damage", who=ann, hp=1)
    assert recap(gm)["name"] == "Night 2"


def test_a_night_never_inherits_the_draft_of_one_that_was_undone(gm):
    def second_nights_draft():
        gm.do("note", text="We set out.")
        mark = gm.do("end_night")
        gm.do("note", text="We arrive.")
        return mark, Sheet(gm, "journal/recap/").form.draft_key

    mark, draft = second_nights_draft()
    gm.undo(mark)
    assert second_nights_draft()[1] != draft


def test_each_retelling_is_of_a_kind_of_line_and_uses_only_its_values():
    assert {clauses.FINDS, clauses.FOES_ADDED, clauses.FOES_SHOWN, clauses.BECOMES} < set(KINDS)
    retold = [kind for kind in KINDS.values() if kind.recap]
    assert retold
    assert all(names_in(kind.recap) <= names_in(kind.text) | {"who", "by"} for kind in retold)


def test_foes_are_counted_in_words():
    kinds = ("Wolf", "Wild Man", "Harpy", "Witch", "Wight of the Fen", "Undead", "Shaman")
    told = ", ".join(clauses.band([f"{kind} 1", f"{kind} 2"]).removeprefix("two ") for kind in kinds)
    assert told == "Wolves, Wild Men, Harpies, Witches, Wights of the Fen, Undead, Shamans"


def test_a_night_too_long_to_retell_says_so(gm, monkeypatch):
    monkeypatch.setattr("campaign.journal.story.recaps.MOST_RETOLD", 2)
    monkeypatch.setattr("campaign.journal.story.recaps.MOST_ON_A_TIMELINE", 2)
    for note in ("One", "Two", "Three"):
        gm.do("note", text=note)
    assert recap(gm)["text"] == "After much else, which the chronicle tells, it is 1 Thaw 1. Two. Three"
    assert "More happened earlier that day" in gm.page("journal/timeline/")


def test_the_road_and_a_fight_are_told_with_who_felled_whom(gm, ann):
    gm.do("travel", start="on", provided=True, km=20)
    gm.do("wield", who=ann, weapon="Arming Sword")
    gm.do("add_foes", name="Orc", count=2, hp=1)
    for orc in gm.party.characters[-2:]:
        gm.do("attack", by=ann, who=orc, modifier=100, dice="90 50")
    gm.do("next_round", count=1)
    assert recap(gm)["text"].split("\n\n") == [
        "It is 1 Thaw 1. The party comes to the end of its way, after 20 km.",
        "The party comes up against two Orcs. [[Ann]] brings down two Orcs. "
        "The fighting lasts one round, and none of the party falls.",
    ]


def test_foes_that_were_hidden_and_those_that_were_not_make_one_list(gm):
    gm.do("add_foes", name="Orc", count=2, hp=10)
    gm.do("add_foes", name="Wolf", count=2, hp=10, hidden=True)
    gm.do("add_foes", name="Grak", count=1, hp=10, hidden=True)
    gm.do("show_foes")
    assert "against two Orcs, two Wolves and Grak." in recap(gm)["text"]


def test_a_long_rest_is_told_in_order_of_time(gm, ann, bo):
    gm.do("effect", who=ann, condition="dying", time="60h")
    gm.do("afflict", who=ann, to=gm.affliction("bog_fever"))
    gm.rest("5d", dice="95")
    assert recap(gm)["text"].index("is cured") < recap(gm)["text"].index("dies")


def test_a_level_is_told(gm, player):
    player.do("make_hero", name="Bo", kin="Man", culture="City", vocation="Wizard", wits=25, wisdom=25)
    gm.do("award", who=gm.character("Bo"), xp=10)
    player.do("level_up", who=gm.character("Bo"), buy_arcana=1)
    assert recap(player)["text"] == "It is 1 Thaw 1. [[Bo]] reaches level 2."


@pytest.mark.parametrize("ending", [{}, {"time": "1m", "activity": "rest"}])
def test_a_fight_that_follows_hard_on_another_is_told_apart(gm, ann, ending):
    for name, rounds in (("Orc", 2), ("Wolf", 3)):
        gm.do("add_foes", name=name, count=2, hp=10)
        gm.do("scene", scene="fight")
        gm.do("next_round", count=rounds)
        gm.do("rest" if ending else "scene", scene="unsafe", **ending)
    first, second = recap(gm)["text"].split("\n\n")
    assert "against two Orcs. The fighting lasts two rounds" in first
    assert second.startswith("Soon after, the party comes up against two Wolves. The fighting lasts three")
