import pytest

from campaign.play.action import ACTIONS
from health.models import AskedRoll
from tests.dialogs import Dialogs
from tests.random_play import put_back

SLUGS = [slug for app, slug in ACTIONS if app == "battleaxe"]


@pytest.fixture
def filled(gm, frank, ida, chase):
    """Fills in a form so that the rules would accept it."""
    gm.do("add_area", name="Moor", environment="moor", vegetation="scarce", here=True)
    gm.do("hit", who=frank, damage=27)
    gm.edit("correct", who=frank, dying="1 hour", prone=True)
    gm.do("missing_part", who=frank, part="left ear")
    chase()
    gm.edit("ask_roll")
    gm.edit("travel", km=10)
    usual = {"who": frank, "hurt": gm.patient("Frank").hurts[0], "name": "Gil", "height": "6 ft", "wounds": 9}
    own = {
        "answer": {"roll": gm.party.all(AskedRoll)[0]},
        "scar": {"mark": gm.patient("Frank").marks[0], "words": "Notched"},
        "train": {"reason": "drill"},
        "harm": {"harm": "1"},
        "check": {"skill": "endurance"},
        "chase": {"quarry_speed": 50, "chaser_speed": 60},
        "chase_ground": {"ground": "open"},
        "correct": {"wound": 2, "life": 0},
        "hero_points": {"by": 1},
        "journey": {"days": 1},
        "travel": {"km": 10},
    }
    usual |= {"damage": 1, "cost": 1, "feet": 10, "figure": 3, "life": 1, "part": "ribs"}
    return lambda slug: gm.filled(slug, **usual | own.get(slug, {}))


def check_nonsense(gm, dialogs, slug, form):
    before, fields = gm.state(), dialogs.opened(slug, form).visible_fields()
    names = [field.name for field in fields if field.widget_type != "checkbox"]
    for nonsense in ("9" * 121, "a\0b") if names else ():
        for name in names:
            page = dialogs.drawn(dialogs.sent(slug, form | {name: nonsense}))
            assert f'id="do_{name}_error"' in page, (slug, name)
        page = gm.post(slug, **form | dict.fromkeys(names, nonsense)).text
        assert [name for name in names if f'id="do_{name}_error"' not in page] == [], slug
    assert gm.state() == before


def test_nonsense_in_any_field_gets_a_message_and_changes_nothing(gm, filled):
    dialogs = Dialogs(gm)
    for slug in SLUGS:
        with put_back():
            form = filled(slug)
            check_nonsense(gm, dialogs, slug, form)
            gm.do(slug, **form)
