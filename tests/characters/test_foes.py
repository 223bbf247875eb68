import pytest

from tests.seat import Seat


@pytest.mark.parametrize(
    ("first", "second"),
    [("Orc", "Orc 2"), ("orc 7", "Orc 8"), ("Orcling", "Orc"), ("300", "Orc"), (f"Orc {'9' * 66}", "Orc")],
)
def test_reinforcements_carry_on_the_numbering_of_their_namesakes_alone(gm, first, second):
    gm.do("add_foes", name=first, hp=10, count=1)
    gm.do("add_foes", name="Orc", hp=10, count=1)
    assert [foe.name for foe in gm.party.characters] == [first, second]


@pytest.mark.parametrize(("ruleset", "figures"), [("darkmaster", {"hp": 10}), ("battleaxe", {"wounds": 9})])
def test_foes_added_in_hiding_are_unknown_to_players_until_shown(db, ruleset, figures):
    gm = Seat.as_gm(ruleset)
    player = gm.invite()
    gm.do("add_foes", name="Lurker", count=2, hidden=True, **figures)
    seen = "".join(player.page(path) for path in ("", "characters/", "chronicle/", "outlook/"))
    assert "Lurker" not in seen and "foes" not in seen.lower()
    assert "Show the hidden foes" in gm.page()
    gm.do("show_foes")
    assert "Lurker 2" in player.page()
    assert "Show the hidden foes" not in gm.page().partition('class="fighters"')[0]


def test_the_numbers_of_open_foes_betray_none_in_hiding(gm):
    gm.do("add_foes", name="Orc", hp=10, count=2, hidden=True)
    gm.do("add_foes", name="Orc", hp=10, count=2)
    assert {foe.name: foe.hidden for foe in gm.party.characters} == {f"Orc {n}": n > 2 for n in (1, 2, 3, 4)}
