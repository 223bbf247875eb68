"""Go on asks about a risk of death once, and again only if it is new or worse."""

import pytest

from tests.outlook.looking import sicken
from tests.seat import complaints


def asked(gm, **values):
    response = gm.post("go_on", confirmed=False, **values)
    return complaints(response) if response.status_code == 200 else ""


@pytest.fixture
def stopped(gm, ann, bo):
    """Ann has a fever, the GM has agreed to go on, and a hazard has stopped the party before midnight."""
    sicken(gm, ann, "bog_fever")
    gm.do("travel", start="ready", provided=True, km=900, hazard=100)
    assert "Ann may die" in asked(gm)
    return gm.do("go_on")


def test_the_same_risk_is_not_asked_about_again(gm, stopped):
    assert (asked(gm), asked(gm)) == ("", "")
    assert gm.latest.pk == stopped.pk + 2


def test_a_nearer_death_is_asked_about(gm, ann, stopped):
    gm.edit("correct", who=ann, exhaustion=20)
    assert "Ann may die" in asked(gm)


def test_a_risk_to_someone_else_is_asked_about(gm, bo, stopped):
    sicken(gm, bo, "bog_fever")
    assert "Bo may die" in asked(gm)


def test_a_further_cause_is_asked_about(gm, ann, stopped):
    gm.do("effect", who=ann, condition="dying", time="20d")
    assert "Ann may die" in asked(gm)


def test_agreeing_does_not_outlast_an_undo_or_cover_another_pace_or_gm(gm, stopped):
    assert "Ann may die" in asked(gm, pace="slow")
    assert "Ann may die" in asked(gm.invite(is_gm=True))
    gm.undo(stopped)
    assert "Ann may die" in asked(gm)
    gm.do("go_on", days=1)
    assert "Ann may die" in asked(gm)
