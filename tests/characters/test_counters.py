import pytest


@pytest.fixture
def silver(player, ann):
    player.do("add_counter", who=ann, name="Silver", value=30, most=100)
    return player.character("Ann").counters[0]


@pytest.mark.parametrize(("typed", "value"), [("+30", 60), (" + 5", 35), ("-12", 18), ("−30", 0), ("12", 12)])
def test_a_figure_with_a_sign_changes_a_counter_and_one_without_sets_it(player, ann, silver, typed, value):
    player.edit("edit_counter", who=ann, counter=silver, value=typed)
    assert player.character("Ann").counters[0].value == value


@pytest.mark.parametrize(("typed", "reason"), [("-31", "only 30"), ("+71", "its most, 100")])
def test_a_change_past_a_counters_bounds_is_refused(player, ann, silver, typed, reason):
    assert reason in player.refused("edit_counter", who=ann, counter=silver, name="Silver", value=typed)
