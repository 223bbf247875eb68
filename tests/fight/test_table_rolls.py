import pytest

from campaign.chronicle.undo import offers_to
from health.models import AskedRoll
from tests.outlook.looking import preview
from tests.seat import Seat


def asked(gm):
    return gm.party.all(AskedRoll)


def test_each_player_answers_and_the_gm_rolls_for_the_rest(gm, player, other_player, ann, bo):
    gm.edit("ask_roll", skill="nature", difficulty=-20)
    hers, his = asked(gm)
    assert "The GM asks for <strong>Nature (Hard)" in player.page()
    assert player.refused("answer", roll=his)
    answer = player.do("answer", roll=hers, dice="70")
    assert "The GM asks for <" not in player.page() and "The GM asks for <" in other_player.page()
    assert player.refused("answer", roll=hers)
    gm.do("answer", roll=his, dice="30")
    assert [row.result for row in asked(gm)] == ["Success (100)", "Failure (10)"]
    assert "Ann: <strong>Success (100)" in gm.page()
    gm.undo(answer)
    assert [row.result for row in asked(gm)] == ["", "Failure (10)"]
    gm.do("put_away", roll=his)
    assert not asked(gm)


def test_the_helpless_roll_a_save_and_no_skill(gm, ann):
    gm.do("harm", who=ann, harm="stun3")
    gm.edit("ask_roll", skill="perception")
    gm.edit("ask_roll", skill="tsr", level=2)
    gm.do("answer", roll=asked(gm), dice="56")
    assert [row.result for row in asked(gm)] == ["No roll: Stunned", "Success (61)"]


def test_a_roll_asked_in_secret_leaves_no_trace_for_players(gm, player, ann):
    gm.edit("ask_roll", skill="perception", secret=True)
    assert "Perception" not in player.page() + player.page("do/answer/")
    assert player.refused("answer", roll=asked(gm))
    gm.do("answer", roll=asked(gm))
    assert "Ann’s Perception Roll" in gm.told()
    assert "Perception" not in player.page() + player.page("chronicle/")


@pytest.mark.parametrize("slug", ["roll", "save", "free_roll"])
def test_only_the_gm_reads_a_players_secret_roll(gm, player, ann, slug):
    skill = "tsr" if slug == "save" else "nature"
    player.do(slug, who=ann, skill=skill, difficulty=0, level=50, formula="d100", secret=True)
    assert player.told() == f"{player.member} makes a roll that only the GM sees."
    assert len(gm.told()) > len(player.told())
    assert "/choose/" not in player.page()


def test_the_dice_box_knows_the_open_ended_d100(gm, monkeypatch):
    faces = iter([97, 12])
    monkeypatch.setattr("random.SystemRandom.randint", lambda *_: next(faces))
    gm.do("free_roll", formula="D100 oe + 25")
    assert gm.told().endswith("rolls d100oe + 25: 134. (d100 97 + 12) + 25 = 134")


def test_in_battleaxe_a_hero_point_can_follow_an_answer(db):
    gm = Seat.as_gm("battleaxe")
    player = gm.invite()
    player.do("new_character", name="Pim", height="5 ft", acrobatics=2, hero_points=1)
    gm.edit("ask_roll", skill="acrobatics")
    answer = player.do("answer", roll=asked(gm), dice="3 4")
    assert asked(gm)[0].result == "Failure (9)"
    player.choose(answer, answer.offers[0][0], dice="2")
    assert asked(gm)[0].result.startswith("Success") and not gm.patient("Pim").hero_points
    gm.edit("ask_roll", skill=" constitution")
    player.do("answer", roll=asked(gm), dice="4 4")
    assert [row.result for row in asked(gm)] == ["Failure (8)"]


def test_a_player_cannot_take_back_a_secret_roll(gm, player, ann):
    roll = player.do("roll", who=ann, skill="nature", difficulty=0, secret=True)
    player.undo(roll)
    assert gm.latest.stands


@pytest.mark.parametrize("slug", ["attack", "fall", "treat_bleeding", "forage", "find_food"])
def test_a_roll_that_changes_a_sheet_can_be_secret_and_its_choices_are_the_gms(gm, player, ann, slug):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="normal", here=True)
    gm.do("add_foes", creature="Wolf", count=1)
    gm.do("scene", scene="safe")
    gm.do("wield", who=ann, weapon="Dagger")
    gm.do("add_item", who=ann, supply="kit", count=1)
    gm.do("harm", who=ann, harm="b3")
    given = {"attack": {"by": ann}, "fall": {"who": [ann], "metres": 1}, "treat_bleeding": {"who": ann}}
    event = player.edit(slug, secret=True, dice="6", **given.get(slug, {}))
    assert player.told() == f"{player.member} makes a roll that only the GM sees."
    assert "d100 6" in gm.told()
    assert not offers_to(event, player.member)


def test_a_secret_roll_has_the_same_odds(gm, player, ann):
    gm.do("add_item", who=ann, supply="kit", count=1)
    gm.do("harm", who=ann, harm="b3")
    form = player.filled("treat_bleeding", who=ann) | {"secret": None}
    odds = preview(player, "treat_bleeding", **form)
    assert "%" in odds
    assert preview(player, "treat_bleeding", **form | {"secret": True}) == odds


def test_an_asked_skill_can_be_helped_and_a_save_cannot(gm, player, ann, bo):
    gm.edit("ask_roll", skill="tsr", who=[ann])
    assert "Helped by" not in player.page("do/answer/")
    gm.edit("ask_roll", skill="nature", who=[ann])
    player.do("answer", roll=asked(gm)[1], helpers=[bo], dice="90 70")
    assert asked(gm)[1].result == "Success (130)"


def test_a_player_who_types_dice_is_not_told_of_the_servers_secret_ones(gm, player, ann):
    gm.do("add_foes", creature="Wolf", count=1)
    gm.do("wield", who=ann, weapon="Dagger")
    gm.edit("weapon", who=ann, item=gm.character("Ann").items[-1], venom="adder", when="damage")
    player.do("attack", by=ann, who=gm.character("Wolf"), modifier=100, dice="90 1")
    assert "typed dice and server’s dice" in gm.page("chronicle/")
    assert "server’s dice" not in player.page("chronicle/")


def test_in_battleaxe_a_fall_and_a_search_can_be_secret(db):
    gm = Seat.as_gm("battleaxe")
    player = gm.invite()
    player.do("new_character", name="Pim", height="5 ft", hero_points=1)
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="normal", here=True)
    for slug, given in (("forage", {}), ("fall", {"who": [gm.character("Pim")], "feet": 10})):
        event = player.edit(slug, secret=True, **given)
        assert player.told() == f"{player.member} makes a roll that only the GM sees."
        assert not offers_to(event, player.member)


@pytest.mark.parametrize(
    ("slug", "values"),
    [
        ("rest", {"time": "until morning", "scene": "safe", "activity": "rest"}),
        ("travel", {"start": "day", "km": 99}),
    ],
)
def test_rolls_leave_the_table_with_the_day_answered_or_not(gm, ann, slug, values):
    gm.edit("ask_roll", skill="nature")
    gm.edit("ask_roll", skill="perception")
    gm.do("answer", roll=asked(gm)[0])
    gm.rest("1 hour")
    assert len(asked(gm)) == 2
    day = gm.do(slug, **values)
    assert not asked(gm)
    gm.undo(day)
    assert len(asked(gm)) == 2


def test_a_roll_waits_unseen_while_its_character_is_in_the_bin(gm, ann, bo):
    gm.edit("ask_roll", skill="nature", who=[ann])
    binning = gm.do("bin_character", who=ann)
    assert "do/answer/" not in gm.page() and gm.page("do/rest/")
    gm.undo(binning)
    assert "do/answer/" in gm.page()
