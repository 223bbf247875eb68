from collections import defaultdict
from contextlib import suppress

import pytest
from django import forms
from django.http import Http404

from campaign.forms.fields import Number
from campaign.models.rulesets import RULESETS
from campaign.play.action import actions_of
from campaign.play.script import Script, as_posted
from campaign.refusal import Refusal
from tests.random_play import put_back
from tests.world import World

NO_NUMBERS = ["abc", "9" * 30, "a\0b"]
NONSENSE = ["", "-7", *NO_NUMBERS]
# The fields of a long grid are all of a kind.
FIELDS_TRIED = 8


def reading_of(kind, party, gm, values):
    """What the form makes of the values, or None if it refuses them. A post would be far slower."""
    with suppress(Http404):
        form = kind(party, gm.member, as_posted(values))
        return repr(form.cleaned_data) if form.is_valid() else None


def is_taken(gm, slug, values):
    with put_back(), suppress(Refusal):
        return bool(Script(gm.member).do(slug, **values))
    return False


def check_it_is_shown_again(gm, slug, filled, fields, value):
    with put_back():
        response = gm.post(slug, **filled | dict.fromkeys(fields, value))
    numbers = [name for name, field in fields.items() if isinstance(field, Number) and value in NO_NUMBERS]
    assert response.status_code in (200, 302, 404), (slug, value)
    assert all(f'id="do_{name}_error"' in response.text for name in numbers), (slug, numbers, value)
    assert response.text.count(f'value="{value}"') >= len(numbers), (slug, numbers, value)
    return response.status_code == 200


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_form_fails_on_nonsense_or_forgets_it(db, ruleset):
    world = World(ruleset)
    gm, party, taken, shown = world.gm, world.gm.party, 0, 0
    for slug, links in world.forms(gm):
        kind = actions_of(ruleset)[slug]
        form = kind(party, gm.member, asked=as_posted(links))
        filled = gm.filled(slug, **{name: links[name] for name in form.fields if name in links})
        accepted, refused = {}, defaultdict(dict)
        for name, field in list(form.fields.items())[: 2 if kind.full_page else FIELDS_TRIED]:
            is_text = isinstance(field, forms.CharField)
            for value in NONSENSE if is_text else NONSENSE[-2:]:
                if reading := reading_of(kind, party, gm, filled | {name: value}):
                    assert not (isinstance(field, Number) and value in NO_NUMBERS), (slug, name, value)
                    accepted[reading] = filled | {name: value}
                elif not field.widget.is_hidden and (is_text or "\0" in value):
                    # A form may lose other fields with a choice, so choices are posted apart from text.
                    refused[value, is_text][name] = field
        taken += sum(is_taken(gm, slug, values) for values in accepted.values())
        if ruleset == "darkmaster" or kind is not actions_of("darkmaster").get(slug):
            for (value, _), fields in refused.items():
                shown += check_it_is_shown_again(gm, slug, filled, fields, value)
    assert taken > 35 and shown > 35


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
