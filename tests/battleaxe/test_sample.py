import pytest

from campaign.play.new_campaign import create_sample
from tests.factories import UserFactory
from tests.seat import Seat


@pytest.fixture
def sample(db):
    return Seat(create_sample(UserFactory(), "battleaxe"))


def test_the_sample_opens_on_hurt_heroes_and_a_chase_under_way(sample):
    assert "First aid within 23 hours" in sample.page()
    assert "Out of action" in sample.page(f"characters/{sample.character('Hodge Thunderjug').pk}/")
    assert "Pim Quickshanks is <strong>35 feet</strong> ahead" in sample.page("chase/")
    assert 'id="B18"' in sample.page("rules/")
