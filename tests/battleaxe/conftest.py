import pytest

from tests.sample import new_gm

FRANK = {"name": "Frank", "height": "5'6\"", "con": 2, "bought": 3}


@pytest.fixture
def gm(db):
    return new_gm("battleaxe")


@pytest.fixture
def frank(player):
    """The player's character: a grid of 5, 3, 3, 4, 6 and 7."""
    player.do("new_character", **FRANK, hero_points=2, acrobatics=4, endurance=3, manoeuvre=5)
    return player.character("Frank")


@pytest.fixture
def ida(other_player):
    """The other player's character, a herbalist."""
    other_player.do("new_character", name="Ida", height="62 in", herbalism=5, hero_points=1)
    ida = other_player.character("Ida")
    for kind in ("clotting", "mending"):
        other_player.do("add_dose", who=ida, kind=kind, count=3, conserved=True)
    return ida


@pytest.fixture
def chase(gm, frank):
    """Starts a chase of Frank by a merchant."""

    def chase(**changes):
        merchant = {"chaser_name": "Merchant", "chaser_gait": "set", "chaser_speed": 103, "chaser_skill": 3}
        usual = {"quarry_who": frank, "quarry_gait": 3, "gap": 30, "ground": "obstacles"}
        return gm.do("chase", **merchant | usual | changes)

    return chase
