import pytest

from campaign.models.rulesets import RULESETS
from tests.archive.story import tell_story


@pytest.fixture(params=list(RULESETS))
def story(request, db):
    return tell_story(request.param)
