from collections import defaultdict
from contextlib import suppress

import pytest
from django import forms
from django.http import Http404

from campaign.forms.fields import Number
from campaign.models.rulesets import RULESETS
from campaign.play.action import actions_of
from campaign.play.script import Script
from campaign.refusal import Refusal
from tests.dialogs import Dialogs
from tests.random_play import put_back
from tests.world import World

NO_NUMBERS = ["abc", "9" * 30, "a\0b"]
NONSENSE = ["", "-7", *NO_NUMBERS]
# The fields of a long grid are all of a kind.
FIELDS_TRIED = 8


def reading_of(dialogs, slug, values):
    """What the form makes of the values, or None if it refuses them."""
    with suppress(Http404):
        form = dialogs.sent(slug, values)
        return repr(form.cleaned_data) if form.is_valid() else None


def is_taken(gm, slug, values):
    with put_back(), suppress(Refusal):
        return bool(Script(gm.member).do(slug, **values))
    return False


def answer_to(gm, dialogs, slug, values, posting):
    """The form as it comes back, or nothing if it is gone."""
    if posting:
        with put_back():
            response = gm.post(slug, **values)
        assert response.status_code in (200, 302, 404), slug
        return response.text if response.status_code == 200 else ""
    with suppress(Http404):
        return dialogs.drawn(dialogs.sent(slug, values))
    return ""


def check_it_is_shown_again(page, slug, fields, value):
    numbers = [name for name, field in fields.items() if isinstance(field, Number) and value in NO_NUMBERS]
    assert all(f'id="do_{name}_error"' in page for name in numbers), (slug, numbers, value)
    assert page.count(f'value="{value}"') >= len(numbers), (slug, numbers, value)


def with_nonsense(gm, dialogs, slug, links):
    """A form filled in well; each version with one bad value that it accepts; and the fields that refuse."""
    form = dialogs.opened(slug, links)
    filled = gm.filled(slug, **{name: links[name] for name in form.fields if name in links})
    accepted, refused = {}, defaultdict(dict)
    for name, field in list(form.fields.items())[: 2 if form.full_page else FIELDS_TRIED]:
        is_text = isinstance(field, forms.CharField)
        for value in NONSENSE if is_text else NONSENSE[-2:]:
            if reading := reading_of(dialogs, slug, filled | {name: value}):
                assert not (isinstance(field, Number) and value in NO_NUMBERS), (slug, name, value)
                accepted[reading] = filled | {name: value}
            elif not field.widget.is_hidden and (is_text or "\0" in value):
                # A form may lose other fields with a choice, so choices are sent apart from text.
                refused[value, is_text][name] = field
    return filled, accepted.values(), refused


@pytest.mark.parametrize("ruleset", RULESETS)
def test_nonsense_that_a_form_accepts_is_saved_or_refused_by_the_rules(db, ruleset):
    world = World(ruleset)
    gm, dialogs, taken = world.gm, Dialogs(world.gm), 0
    for slug, links in world.forms(gm):
        _, accepted, _ = with_nonsense(gm, dialogs, slug, links)
        taken += sum(is_taken(gm, slug, values) for values in accepted)
    assert taken > 35


@pytest.mark.parametrize("ruleset", RULESETS)
def test_nonsense_that_a_form_refuses_is_shown_again(db, ruleset):
    world = World(ruleset)
    gm, dialogs, shown = world.gm, Dialogs(world.gm), 0
    for slug, links in world.forms(gm):
        if ruleset != "darkmaster" and actions_of(ruleset)[slug] is actions_of("darkmaster").get(slug):
            assert gm.get(f"do/{slug}/", **links).status_code == 200, slug
            continue
        filled, _, refused = with_nonsense(gm, dialogs, slug, links)
        for number, ((value, _), fields) in enumerate(reversed(refused.items())):
            # Every refused form goes back the same way, so one post of each shows that it does.
            page = answer_to(gm, dialogs, slug, filled | dict.fromkeys(fields, value), posting=not number)
            check_it_is_shown_again(page, slug, fields, value)
            shown += bool(page)
    assert shown > 35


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
