from campaign.play.new_campaign import create_sample
from tests.built_once import built_once
from tests.factories import UserFactory
from tests.seat import Seat


@built_once
def new_gm(ruleset):
    return Seat.as_gm(ruleset)


@built_once
def sample_gm(ruleset):
    return Seat(create_sample(UserFactory(), ruleset))
