import io
import json
import zipfile
from dataclasses import replace

import pytest

from campaign.dice import TypedDice
from campaign.dice.sources import DieNeeded
from campaign.play.action import actions_of
from campaign.play.script import as_posted
from health.darkmaster.fight.blow import Blow
from health.darkmaster.fight.models.fighter import Ticks
from health.darkmaster.fight.odds import chances_of
from health.darkmaster.fight.tables import STOCK_TABLES
from health.outlook.dice import Branching, Checking, branches
from health.outlook.odds.outcomes import odds_of
from tests.outlook.looking import preview


@pytest.fixture
def fight(gm, player):
    gm.do("new_character", name="Ann", body=100, owner=player.member)
    ann = gm.character("Ann")
    gm.do("wield", who=ann, weapon="Arming Sword")
    gm.edit("edit_skills", who=ann, blades_bonus=60)
    gm.do("add_foes", creature="Orc Soldier", name="Orc", count=1)
    return ann, gm.character("Orc")


@pytest.mark.parametrize(
    ("like", "name", "told"),
    [("Short Bow", "Thrown Together", "Together shot"), ("Thrown Axe", "Biter", "Biter")],
)
def test_a_weapon_shoots_or_is_thrown_whatever_it_is_called(gm, fight, like, name, told):
    ann, orc = fight
    gm.do("wield", who=ann, weapon=like)
    gm.edit("weapon", who=ann, item=gm.character("Ann").items[-1], name=name)
    sentence = gm.edit("attack", by=ann, who=orc, dice="15").lines.first().sentence
    assert told in sentence and ("shot" in sentence) == ("shot" in told)


def test_a_blow_is_one_sentence_and_one_undo(gm, fight):
    ann, orc = fight
    before = gm.state()
    blow = gm.do("attack", by=orc, who=ann, dice="40 63")
    [line] = blow.lines.all()
    assert (
        line.sentence == "Orc’s weapon opens Ann’s thigh: 19 damage, Bleeding 3, an Injury at −20, Stunned."
    )
    assert "d100 40 + Weapon 60 = 100" in gm.told()
    assert str(gm.patient("Ann").wounds[0]) == "Bleeding 3 (thigh)"
    assert '<span class="sums">d100 40' in gm.page("chronicle/")
    gm.undo(blow)
    assert gm.state() == before


def test_a_player_learns_no_figure_of_a_foe(gm, player, fight):
    ann, orc = fight
    odds = preview(player, "attack", by=ann, who=orc)
    assert "150 or more 11% 100 to 149 50% 50 to 99 34% Under 50 2% Fumble 3%" in odds
    gm.edit("creature", who=orc, hp=4321, defense=37, cmb_0=173)
    assert preview(player, "attack", by=ann, who=orc) == odds
    player.do("attack", by=ann, who=orc, dice="94 36")
    assert (
        player.told()
        == "Ann’s Arming Sword scores Orc’s arm: Stunned. d100 94 + Blades 60 = 154, before Defense"
    )
    assert "− Defense 37 = 117" in gm.told()
    gm.do("next_round", count=2)
    gm.do("attack", by=orc, who=ann, modifier=-100, dice="10 1")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(player.get("export/zip/").streaming_content)))
    lines = json.dumps(json.loads(archive.read("campaign.json")), ensure_ascii=False)
    assert "darkmaster.blow" in lines
    assert not [figure for figure in ("4321", '"Defense"', ": 117", "173]") if figure in lines]


@pytest.mark.parametrize("faces", ["20", "20 50 50", "95", "95 81 77"])
def test_a_player_cannot_try_faces_against_a_foe_for_free(player, fight, faces):
    ann, orc = fight
    assert player.do("attack", by=ann, who=orc, dice=faces).typed


def test_a_player_attacks_only_foes_in_view_and_only_as_their_own(gm, player, fight):
    ann, orc = fight
    gm.do("add_foes", creature="Wolf", count=1, hidden=True)
    gm.do("new_character", name="Bo", body=50)
    for by, who in ((ann, gm.character("Wolf")), (ann, gm.character("Bo")), (orc, ann)):
        player.refused("attack", by=by, who=who)


def test_players_read_a_wound_from_hiding_but_not_who_gave_it(gm, player, fight):
    gm.do("add_foes", creature="Wolf", count=1, hidden=True)
    gm.do("attack", by=gm.character("Wolf"), who=fight[0], modifier=-20, dice="10")
    assert player.told() == "An unseen foe’s blow nicks Ann: 4 damage. 100 → 96 of 100 HP"


def test_the_form_starts_on_the_last_target(gm, fight):
    gm.do("add_foes", creature="Wolf", count=1)
    wolf = gm.character("Wolf")
    gm.do("attack", by=fight[0], who=wolf, dice="10")
    assert f'name="who" value="{wolf.pk}" checked' in gm.page("do/attack/", by=fight[0])


@pytest.mark.parametrize(("damage", "roused"), [(62, False), (100, True)])
def test_the_odds_are_those_of_playing_out_every_ending(gm, fight, damage, roused):
    gm.do("damage", who=fight[0], hp=damage)
    party = gm.party
    party.characters[0].patient.roused = roused

    def aim(party) -> Blow:
        target, attacker = (one.patient for one in party.characters)
        return attacker.aim(target, "", Ticks(), STOCK_TABLES)

    outcomes, down, _ = chances_of(aim(party))
    played = 0
    for dice in branches(Branching):
        (blow := aim(party.fork())).land(dice)
        played += dice.chance * blow.target.is_down
    assert 0 < down == pytest.approx(played)
    assert sum(outcomes.values()) == pytest.approx(1)


def test_the_odds_count_a_venom_and_the_second_dose_that_a_coating_gives(gm, fight):
    ann, orc = fight
    party = gm.party
    party.characters[0].patient.coating = "spider"

    def aim(party) -> Blow:
        attacker, target = (one.patient for one in party.characters)
        blow = attacker.aim(target, "", Ticks(venom=attacker.venom_of("spider", "damage")), STOCK_TABLES)
        blow.weapon = blow.weapon._replace(highest=110)  # Fewer endings to play out.
        return blow

    chances, down, poisoned = chances_of(aim(party)), 0, 0
    for dice in branches(Checking):
        (blow := aim(party.fork())).land(dice)
        down += dice.chance * blow.target.is_down
        poisoned += dice.chance * bool(blow.target.bouts)
    assert (chances.down, chances.poisoned["Giant Spider Poison"]) == pytest.approx((down, poisoned))
    assert down > chances_of(replace(aim(party), coating=None)).down
    text = preview(gm, "attack", by=ann, who=orc, venom=gm.affliction("adder"))
    assert "Orc fails the save against Deathly Adder Venom." in text


def test_the_odds_count_a_fumble_before_a_low_roll(gm, fight):
    ann, orc = (one.patient for one in gm.party.characters)
    outcomes = chances_of(ann.aim(orc, "", Ticks(), STOCK_TABLES)).outcomes
    # +30 against light armor, which is hit from 46: faces 4 to 15 miss.
    assert (outcomes["fumble"], outcomes["miss"]) == pytest.approx((0.03, 0.12))


def test_help_is_in_the_odds(gm, fight):
    gm.do("new_character", name="Bo", body=50)
    data = as_posted({"who": fight[0], "skill": "ride", "difficulty": 0, "helpers": gm.character("Bo")})
    action = actions_of("darkmaster")["roll"].opened_by(gm.member, data)
    assert action.is_valid()
    [odds] = odds_of(action)
    # Alone it is 26%. Each 10 of help, which comes 26 times in 100 and is doubled from 175, adds 10%.
    assert sum(one.chance for one in odds.bands if not one.band.failed) == pytest.approx(0.287185, abs=1e-4)


def test_a_creature_keeps_its_venom_at_its_own_level(gm, fight):
    assert 'name="cmb_0" value="90"' in gm.page("do/creature/", like="Lesser Spider")
    gm.edit("creature", name="Legs", level=7, name_0="Bite", cmb_0=90, venom_0="spider")
    gm.do("add_foes", creature="Legs", count=1)
    gm.do("attack", by=gm.character("Legs"), who=fight[0], dice="6 1 80 4")
    assert [(bout.key, bout.level) for bout in gm.patient("Ann").bouts] == [("spider", 7)]


def test_a_weapons_venom_outlasts_its_owners_edits(gm, player, fight):
    ann, _ = fight
    gm.edit("weapon", who=ann, item=gm.character("Ann").items[0], venom="adder", when="damage")
    player.edit("weapon", who=ann, item=gm.character("Ann").items[0], bonus=5)
    ann, orc = (one.patient for one in gm.party.characters)
    with pytest.raises(DieNeeded, match="Orc’s save"):
        ann.attack(orc, "", Ticks(), STOCK_TABLES, TypedDice([40]))


def test_asking_for_one_more_die_unfolds_nothing_else(gm, fight):
    ann, orc = fight
    page = gm.post("attack", by=orc, who=ann, when="critical", dice="40").content.decode()
    assert "One more die" in page and page.count("<details open>") == 1


def test_a_stunned_hero_is_not_urged_to_attack(gm, player, fight):
    gm.do("scene", scene="fight")
    urged = f'class="button primary" href="{player.url}do/attack/'
    assert urged in player.page()
    gm.do("harm", who=fight[0], harm="stun")
    assert urged not in player.page()
