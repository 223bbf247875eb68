import pytest
from django.core.exceptions import ValidationError

from health.battleaxe.actions.harm_box import HarmBox as BattleaxeBox
from health.darkmaster.round.actions.harm import HarmBox
from health.fight.harm_words import Shorthand, in_words
from tests.seat import Seat


def read(text, box=HarmBox):
    field = Shorthand()
    field.words = box.words
    return in_words(field.clean(text))


@pytest.mark.parametrize(
    "text",
    [
        "22 b6 i30 stun1",
        "22b6i30stun1",
        "+22 HP, Bleeding 6, Injury −30 and stunned for 1 round.",
        "dmg 22; B:6 I-30 STUN 1r",
    ],
)
def test_the_box_reads_harm_as_people_write_it(text):
    assert read(text) == "22 damage, Bleeding 6, an Injury at −30 and Stunned for 1 round."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("22 6b", "needs a number"),
        ("22 6", "damage twice"),
        ("22.5", "not a word"),
        ("1,000", "from 1 to"),
        ("-22", "no sign"),
        ("i30 broken arm", "in brackets"),
        ("(arm) i30", "follows what it names"),
        ("b0", "from 1 to"),
        ("dies", "needs a time"),
        ("weary2", "takes no number"),
        ("5 lingering", "goes with injury"),
        (", ,", "Fill this in"),
    ],
)
def test_what_it_cannot_read_is_named(text, cause):
    with pytest.raises(ValidationError, match=cause):
        read(text)


@pytest.mark.parametrize("box", [HarmBox, BattleaxeBox])
def test_each_word_is_spelled_one_way_only_and_its_example_reads(box):
    spellings = [one for word in box.words for one in word.spellings.split()]
    assert len(spellings) == len(set(spellings))
    assert all(read(text, box) for text in (box.example, *(word.example for word in box.words)))


def test_one_line_is_one_event_with_one_undo(gm, player, ann):
    before = gm.state()
    event = player.do("harm", who=ann, harm="22 b6 b2 i30 (left arm) lingering stun1 prone held soul5")
    patient = gm.patient("Ann")
    assert (patient.hp, patient.total_hp, patient.flowing) == (33, 55, 8)
    assert [(one.name, one.penalty, one.lingering) for one in patient.injuries] == [("left arm", 30, True)]
    assert patient.conditions == {"stunned", "prone", "held"}
    player.undo(event)
    assert gm.state() == before


def test_it_is_read_back_as_it_is_typed_and_only_the_gm_kills(gm, player, ann):
    assert "9 damage and Engaged." in player.send("outlook/preview/harm/", who=ann, harm="9 engaged").text
    assert "needs a number" in player.send("outlook/preview/harm/", who=ann, harm="9 b").text
    assert "Only the GM" in player.refused("harm", who=ann, harm="dead")
    gm.do("harm", who=ann, harm="dead 9")
    assert gm.character("Ann").dead and gm.patient("Ann").hp == 51


def test_critical_takes_several_conditions_and_its_modifier_once(gm, ann):
    gm.do("critical", who=ann, condition=["stunned", "prone"], time=2, modifier=-10)
    assert (gm.patient("Ann").conditions, gm.patient("Ann").penalty) == ({"stunned", "prone"}, -10)


def test_in_battleaxe_the_box_does_what_a_hit_does(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("add_foes", name="Thug", wounds=12, count=2)
    gm.do("hit", who=gm.character("Thug 1"), damage=9, type="piercing", part="left arm")
    gm.do("harm", who=gm.character("Thug 2"), harm="9 piercing (left arm) stun2")
    first, second = gm.patient("Thug 1"), gm.patient("Thug 2")
    assert (second.lost, second.hurts[0].part) == (first.lost, "left arm")
    assert second.conditions == first.conditions | {"stunned"}
    assert "of one kind" in gm.refused("harm", who=second.character, harm="9 piercing skip")


def test_a_timed_condition_is_told_once_and_a_foes_time_to_the_gm_alone(gm, player, ann):
    assert gm.told(gm.do("harm", who=ann, harm="stun1")) == "Ann is Stunned for 1 round."
    assert gm.told(gm.do("harm", who=ann, harm="stun3")) == "Ann: Stunned for 3 rounds."
    gm.do("add_foes", name="Orc", count=1, hp=10)
    gm.do("harm", who=gm.character("Orc"), harm="stun2")
    assert (gm.told(), player.told()) == ("Orc is Stunned for 2 rounds.", "Orc is Stunned.")
