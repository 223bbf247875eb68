import html
import re
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from campaign.models.rulesets import RULESETS
from campaign.play.action import actions_of
from health.outlook.preview.dialog import as_drawn
from tests.sample import sample_gm

PAGES = ["", "outlook/", "settings/", "calendar/", "areas/"]


def dialogs(gm):
    """One link to each action that the sample campaign's pages offer."""
    sheets = [f"characters/{one.pk}/" for one in gm.party.characters]
    links = [
        link for path in PAGES + sheets for link in re.findall(r'href="([^"]*/do/[^"]*)"', gm.get(path).text)
    ]
    return {urlsplit(link).path.split("/")[-2]: html.unescape(link) for link in links}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_dialog_can_be_previewed_whatever_is_typed_and_nothing_changes(db, ruleset):
    gm = sample_gm(ruleset)
    before, links = (gm.state(), gm.latest), dialogs(gm)
    assert len(links) > 20
    for slug, link in links.items():
        opened = actions_of(ruleset)[slug](gm.party, gm.member, asked=QueryDict(urlsplit(link).query))
        drawn = dict(as_drawn(opened).data.lists())
        typed = [field.name for field in opened.visible_fields() if not hasattr(field.field, "choices")]
        for filler in ({}, dict.fromkeys(typed, "3"), dict.fromkeys(typed, "\0" + "9" * 30)):
            with CaptureQueriesContext(connection) as queries:
                response = gm.client.post(f"{gm.url}outlook/preview/{slug}/", drawn | filler)
            assert response.status_code == 200, slug
            assert queries and all(query["sql"].startswith("SELECT") for query in queries), slug
    assert (gm.state(), gm.latest) == before
