import pytest

from tests.sample import sample_gm


@pytest.fixture
def sample(db):
    return sample_gm("battleaxe")


def test_the_sample_opens_on_hurt_heroes_and_a_chase_under_way(sample):
    assert "First aid within 23 hours" in sample.page()
    assert "Out of action" in sample.page(f"characters/{sample.character('Hodge Thunderjug').pk}/")
    assert "Pim Quickshanks is <strong>35 feet</strong> ahead" in sample.page("chase/")
    assert 'id="B18"' in sample.page("rules/")
