"""Gear in the pack, rolling again and spells, as players meet them. The figures are in the worked cases."""

import pytest

from campaign.dice import Dice
from campaign.dice.rerolls import Payment
from campaign.play.script import as_posted
from characters.models import Item
from health.darkmaster.hero.actions.making import MakeHero
from health.darkmaster.hero.armory import ARMOR, WEAPONS, gear_of, stored
from health.darkmaster.hero.models.spell import read_amount
from tests.archive.story import exported, imported
from tests.chronicle.correction import correct


@pytest.fixture
def ann(gm, ann):
    gm.do("new_character", name="Bo", body=60)
    return ann


def item_of(seat, who, name):
    return next(item for item in seat.character(who).items if item.name == name)


def again(event):
    return next(offer[0] for offer in event.offers if offer[0].startswith("again"))


def test_a_changed_row_stores_only_what_differs():
    grief = WEAPONS["Longsword"]._replace(name="Grief", bonus=10)
    assert stored(grief, "Longsword") == {"kind": "weapon", "like": "Longsword", "bonus": 10}
    assert gear_of(Item(name="Grief", gear=stored(grief, "Longsword"))) == grief
    assert stored(ARMOR["Net"], "Net") == {}
    assert gear_of(Item(name="leather armour")).move == -20


def test_gear_that_is_given_away_stops_counting_and_keeps_its_figures(gm, player, ann):
    player.do("wear", who=ann, armor=["Target Shield"])
    player.edit("armor", who=ann, item=item_of(gm, "Ann", "Target Shield"), name="Aegis", melee=30)
    assert gm.patient("Ann").defense.bonus == 30
    given = player.do("give_item", who=ann, item=item_of(gm, "Ann", "Aegis"), to=gm.character("Bo"), count=1)
    assert (gm.patient("Ann").defense.bonus, gm.patient("Bo").defense.bonus) == (0, 0)
    worn = gm.do("use_gear", who=gm.character("Bo"), item=item_of(gm, "Bo", "Aegis"), on=True)
    assert (gm.patient("Bo").defense.bonus, gm.patient("Bo").ranged_defense.bonus) == (30, 5)
    gm.undo(given, through=worn.pk)
    assert gm.patient("Ann").defense.bonus == 30


def test_one_tap_swaps_the_piece_in_that_place(gm, player, ann):
    player.do("wear", who=ann, armor=["Chain Mail", "Full Helm"])
    player.do("add_item", who=ann, name="leather jerkin", count=1)
    player.do("use_gear", who=ann, item=item_of(gm, "Ann", "leather jerkin"), on=True)
    patient = gm.patient("Ann")
    assert (patient.armor_type, patient.covers("face", "metal"), patient.covers("legs")) == (
        "light",
        True,
        False,
    )


def test_an_invented_weapon_attacks_with_its_own_bonus(gm, player, ann):
    assert "length or a range" in player.refused(
        "weapon", **player.filled("weapon", who=ann, name="X", range=5)
    )
    player.edit("weapon", who=ann, name="Eel Spear", skill="polearms", bonus=15)
    player.do("wield", who=ann, weapon="Eel Spear")
    player.do("wear", who=ann, armor=["Metal Gauntlets"])
    patient = gm.patient("Ann")
    assert patient.weapon_bonus(patient.weapon).bonus == 10


def test_an_invention_may_share_a_name_with_other_gear(gm, player, ann):
    for name in ("Net", "Punch"):
        player.edit("weapon", who=ann, name=name, bonus=5)
    player.do("wear", who=ann, armor=["Net"])
    player.do("wield", who=ann, weapon="Punch")
    assert (gm.patient("Ann").defense.bonus, gm.patient("Ann").weapon.bonus) == (5, 5)


def test_a_later_roll_s_payment_is_lost_and_an_earlier_one_s_counts():
    critical, save = Payment("critical1", 1, 1), Payment("roll1", 2, 1)
    dice = Dice()
    dice.paid = Payment("critical1", 1, 2).added_to(save.added_to([critical]))
    assert dice.attempt("critical")[1:3] == (2, 3)
    assert dice.attempt("roll")[1:3] == (0, 0)


def test_only_the_roller_s_player_may_roll_again_and_a_double_tap_pays_once(gm, player, ann):
    other = gm.invite()
    gm.do("drive", who=ann, by=2)
    event = gm.do("roll", who=ann, skill="ride", difficulty=0, dice="20")
    assert "Roll again at +10" in player.page() and "Roll again" not in other.page()
    assert other.choose(event, again(event), dice="30").status_code == 200
    for _ in range(2):
        assert player.choose(event, again(event), dice="30").status_code == 302
    assert (gm.patient("Ann").drive, gm.patient("Ann").path) == (2, 1)
    assert "Roll again at +20" in player.page()
    gm.undo(event)
    assert (gm.patient("Ann").drive, gm.patient("Ann").path) == (3, 0)


def test_the_offer_goes_with_the_next_action_of_anyone(gm, player, ann):
    event = player.do("roll", who=ann, skill="ride", difficulty=0, dice="20")
    gm.do("damage", who=gm.character("Bo"), hp=1)
    assert "Roll again" not in player.page()
    assert player.choose(event, again(event), dice="90").status_code == 200
    assert gm.patient("Ann").drive == 1


def test_a_correction_keeps_a_roll_that_was_made_again(gm, ann):
    hurt = gm.do("injure", who=ann, penalty=10)
    event = gm.do("roll", who=ann, skill="ride", difficulty=0, dice="20")
    gm.choose(event, again(event), dice="70")
    correct(gm, hurt, penalty=5)
    assert (event.lines.exclude(total=None).get().total, gm.patient("Ann").drive) == (75, 0)


def test_posting_a_payment_buys_nothing(player, ann):
    event = player.do("roll", who=ann, skill="ride", difficulty=0, dice="20", rerolls="again:roll1:0:1")
    assert event.lines.get().total == 20


@pytest.mark.parametrize(("typed", "read"), [("2D10 +1", "2d10 + 1"), ("25 %", "25%"), ("+7", "7")])
def test_an_amount_is_read_as_typed(typed, read):
    assert read_amount(typed, "heal") == read


def test_a_healing_spell_is_offered_with_its_odds_and_only_its_caster_casts_it(gm, player, ann):
    other, bo = gm.invite(), gm.character("Bo")
    player.edit("edit_sheet", who=ann, mp_bonus=8)
    player.do("spell", who=ann, name="Clot", lore="healing", cost=3, effect="clot", amount="4")
    gm.do("bleed", who=bo, rate=3)
    [spell] = gm.patient("Ann").spells
    assert "Cast Clot" in player.page()
    assert "Ann: 50% chance" in player.page("outlook/needs/")
    assert "Clot (Ann, 3 MP, 50%)" in player.page("do/treat_bleeding/", who=bo)
    assert "Ann’s to cast" in other.refused("cast", spell=spell, who=bo, dice="60")
    player.do("cast", spell=spell, who=bo, dice="60")
    assert (gm.patient("Bo").wounds, gm.patient("Ann").mp) == ([], 5)
    assert "Ann regains 3 MP" in player.page("outlook/")
    assert "8 of 8 MP" in gm.page("do/rest/")


def test_a_player_can_stun_a_foe_and_cannot_sound_its_wounds(gm, player, ann):
    gm.do("add_foes", name="Orc", hp=40, count=1)
    player.do("spell", who=ann, name="Knit", lore="healing", cost=0, effect="heal", amount="5")
    player.do(
        "spell", who=ann, name="Daze", lore="healing", cost=0, effect="timed", condition="stunned", time="2r"
    )
    (knit, daze), orc = gm.patient("Ann").spells, gm.character("Orc")
    assert "not yours to choose" in player.refused("cast", spell=knit, who=orc, dice="60")
    player.do("cast", spell=daze, who=orc, dice="60")
    assert "Orc is Stunned" in player.told()


def test_use_lists_what_a_supply_could_do_now(gm, player, ann):
    player.do("add_item", who=ann, supply="bandage", count=1)
    assert "Nobody here needs it now" in player.page(f"characters/{ann.pk}/")
    gm.do("bleed", who=gm.character("Bo"), rate=6)
    page = player.page(f"characters/{ann.pk}/")
    assert "Stanch Bo’s Bleeding" in page and "Treat Bo’s Bleeding" not in page


@pytest.mark.parametrize("effect", ["", "heal", "step_down", "timed"])
def test_not_even_the_gm_casts_a_spell_on_the_dead(gm, ann, effect):
    bo = gm.character("Bo")
    gm.do("spell", who=ann, name="Mend", lore="healing", cost=0, effect=effect, amount="5", time="2r")
    gm.do("injure", who=bo, penalty=20)
    gm.do("damage", who=bo, hp=200)
    gm.rest("1m")
    target = {"injury": gm.patient("Bo").injuries[0]} if effect == "step_down" else {"who": bo}
    assert "Bo is dead" in gm.refused("cast", spell=gm.patient("Ann").spells[0], dice="10", **target)


def test_a_weapon_s_venom_is_in_the_gm_s_export_alone(gm, player, ann):
    venom = next(iter(gm.campaign.ruleset.poisons(gm.party, gm.member)))
    gm.edit("weapon", who=ann, name="Fang", bonus=5, venom=venom)
    copies = [gear_of(item_of(imported(exported(seat)), "Ann", "Fang")) for seat in (gm, player)]
    assert [(one.bonus, one.venom) for one in copies] == [(5, venom), (5, "")]


def test_a_new_hero_is_shown_the_campaign_s_own_figures(gm, player):
    gm.edit("weapon_row", name="Longsword", clumsy=9)
    form = MakeHero.opened_by(player.member, as_posted({"weapon": "Longsword"}))
    assert "clumsy 9" in form.weapon_rows()[0][1]
