import pytest
from playwright.sync_api import expect

from campaign.time.clock import DAY
from tests.seat import Seat

pytestmark = pytest.mark.browser

HEROES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
GAMES = {
    "darkmaster": {
        "hero": {"body": 60},
        "hurt": ("correct", {"hp": 20, "convalescence": "20h"}),
        "orc": {"hp": 40},
        "troll": {"hp": 237},
    },
    "battleaxe": {
        "hero": {"height": "5'10\"", "con": 2},
        "hurt": ("correct", {"wound": 2}),
        "orc": {"wounds": 11},
        "troll": {"wounds": 37},
    },
}


def figures(gm, name):
    patient = gm.patient(name)
    return [
        getattr(patient, column) for column in patient.tracked() if column not in ("character_id", "position")
    ]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_fight_with_a_horde_and_then_a_journey_that_stops_at_a_reminder(open_tab, ruleset):
    gm, game = Seat.as_gm(ruleset), GAMES[ruleset]
    player = gm.invite()
    for name in HEROES:
        (player if name == "Di" else gm).do("new_character", name=name, **game["hero"])
    for name in ("Ed", "Flo"):
        gm.edit(game["hurt"][0], who=gm.character(name), **game["hurt"][1])
    gm.edit("place", who=gm.character("Ed"), place="apart", scene="haven", activity="rest")
    gm.edit("place", who=gm.character("Flo"), place="offstage")
    hurt = figures(gm, "Flo")
    laptop, phone = open_tab(gm), open_tab(player, phone=True)

    laptop.tap("Fight")
    laptop.tap("Add foes")
    laptop.submit(name="Orc", count=6, **game["orc"])
    laptop.tap("Foes")
    laptop.tap("Add foes")
    laptop.submit(name="Troll", **game["troll"])
    laptop.tap("Harm", within=laptop.card("Orc 1"))
    laptop.tap("Others too")
    laptop.dialog.get_by_label("Orc 2").check()
    laptop.submit(harm=9)
    assert figures(gm, "Orc 1") == figures(gm, "Orc 2") != figures(gm, "Orc 3")
    laptop.tap("Next round")
    expect(phone.page.locator("#clock")).to_contain_text("08:00:10")
    assert phone.card("Troll").inner_text().strip() == "Troll"
    assert figures(gm, "Flo") == hurt != figures(gm, "Ed")
    expect(phone.page.locator("#hero")).to_be_in_viewport(ratio=1)
    gm.do("add_foes", name="Wolf", count=3, **game["orc"])
    expect(laptop.card("Wolf 3")).to_be_in_viewport(ratio=1)
    laptop.tap("Clear the foes")
    expect(phone.card("Troll")).to_have_count(0)
    laptop.tap("End the fight")

    laptop.page.goto(gm.url + "calendar/")
    laptop.page.get_by_role("link", name="9 Add a reminder", exact=True).click()
    laptop.submit(text="Ambush at the ford", time="11:00")
    expect(laptop.page.locator(".month")).to_contain_text("Ambush at the ford")
    assert not laptop.faults()
    laptop.page.goto(gm.url)
    laptop.tap("Unsafe")
    start = gm.campaign.clock
    laptop.tap("Travel")
    laptop.tap("No distance")
    laptop.submit(days=21)
    expect(laptop.page.locator("#news")).to_contain_text("Ambush at the ford")
    assert not laptop.faults()
    expect(phone.page.locator("#clock")).to_contain_text("9 Thaw 1")
    assert "Ambush" not in phone.page.content()
    laptop.tap("Dealt with")
    expect(laptop.page.locator("#news")).not_to_contain_text("Ambush")
    laptop.tap("Go on")
    laptop.submit()
    expect(phone.page.locator("#clock")).to_contain_text("22 Thaw 1")
    expect(laptop.page.locator("#news")).to_be_hidden()
    assert gm.campaign.clock == start + 21 * DAY
    assert figures(gm, "Flo") == hurt


def test_the_note_and_dice_boxes_serve_again_and_again(open_tab, gm, ann):
    tab = open_tab(gm)
    note, dice = tab.page.get_by_label("A note for the chronicle"), tab.page.get_by_label("Dice to roll")
    for text in ("Rain", "Rain", "More rain"):
        note.fill(text)
        gm.do("damage", who=ann, hp=1)
        tab.tap("Note")
        expect(note).to_have_value("")
    expect(tab.page.locator("#events .note")).to_have_text(["More rain", "Rain", "Rain"])
    dice.fill("2d10+5")
    for rolls in (1, 2):
        tab.tap("Roll")
        expect(tab.page.locator("#events").get_by_text("rolls 2d10 + 5")).to_have_count(rolls)


def test_a_mistake_is_corrected_on_a_phone(open_tab, gm, ann):
    bleed = gm.do("bleed", who=ann, rate=5)
    gm.do("next_round", count=4)
    tab = open_tab(gm, "chronicle/", phone=True)
    for name in ("Details", "Correct"):
        tab.tap(name, within=tab.page.locator(f"#event-{bleed.pk}"))
    tab.fill(rate=3)
    tab.tap("Show the differences")
    expect(tab.dialog).to_contain_text("48/60 HP")
    assert gm.patient("Ann").hp == 40
    assert not tab.faults()
    tab.submit()
    expect(tab.page.locator("#events")).to_contain_text("As first entered")
    assert gm.patient("Ann").hp == 48
    assert not tab.faults()
