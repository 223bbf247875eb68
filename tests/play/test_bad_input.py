from collections import Counter

import pytest
from django import forms
from django.db import transaction

from campaign.forms.fields import Number
from campaign.models.rulesets import RULESETS
from campaign.play.action import actions_of
from campaign.play.script import as_posted
from tests.world import World

NONSENSE = ["", "abc", "-7", "9" * 30, "a\0b"]
# The fields of a long grid are all of a kind.
FIELDS_TRIED = 8


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_form_fails_on_nonsense_or_forgets_it(db, ruleset):
    world = World(ruleset)
    gm, forms_that_open = world.gm, list(world.forms(world.gm))
    assert len(forms_that_open) > 35
    statuses = Counter()
    for slug, links in forms_that_open:
        kind = actions_of(ruleset)[slug]
        form = kind(gm.party, gm.member, asked=as_posted(links))
        filled = gm.filled(slug, **{name: links[name] for name in form.fields if name in links})
        for name, field in list(form.fields.items())[: 2 if kind.full_page else FIELDS_TRIED]:
            for value in NONSENSE if isinstance(field, forms.CharField) else NONSENSE[-2:]:
                with transaction.atomic():
                    response = gm.post(slug, **filled | {name: value})
                    transaction.set_rollback(True)
                assert response.status_code in (200, 302, 404), (slug, name, value)
                statuses[response.status_code] += 1
                if isinstance(field, Number) and value in ("abc", "9" * 30, "a\0b"):
                    assert f'id="do_{name}_error"' in response.text, (slug, name, value)
                    assert f'value="{value}"' in response.text, (slug, name, value)
    assert statuses[200] > statuses[404] and statuses[302]


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "a\0b", "x" * 81])
def test_a_character_needs_a_readable_name(player, name):
    assert player.refused("new_character", name=name, body=50)


@pytest.mark.parametrize("typed", ["15", "+15", " 15 ", "+ 15", "１５"])
def test_numbers_work_as_people_type_them(player, ann, typed):
    player.do("damage", who=ann, hp=typed)
    assert player.patient("Ann").hp == 45


@pytest.mark.parametrize("query", [{"done": "9" * 30}, {"done": "²"}, {"who": "x\0"}, {"before": "9" * 30}])
def test_nonsense_in_an_address_is_no_error(gm, query):
    assert gm.get("chronicle/", **query).status_code in (200, 404)
