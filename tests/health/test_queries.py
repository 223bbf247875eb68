"""What a page or an action costs in queries, however long the campaign has run."""

import pytest

from tests.bench.build import lengthen_chronicle
from tests.bench.heroes import hurt_party
from tests.built_once import built_once
from tests.seat import Seat

WORK = {
    "poll": (3, lambda gm, hero: gm.get("poll/")),
    "table": (24, lambda gm, hero: gm.get("")),
    "sheet": (13, lambda gm, hero: gm.get(f"characters/{hero.pk}/")),
    "chronicle": (14, lambda gm, hero: gm.get("chronicle/")),
    "damage": (19, lambda gm, hero: gm.send("do/damage/", who=hero, hp=1, key="once")),
}


@built_once
def keeper():
    return Seat(hurt_party("keeper").member)


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("has_grown", [False, True])
def test_queries_do_not_grow_with_the_party_or_the_chronicle(db, django_assert_num_queries, work, has_grown):
    gm = keeper()
    if has_grown:
        gm.do("add_foes", name="Orc", hp=30, count=12)
        lengthen_chronicle(gm.campaign, 300)
    hero, (queries, request) = gm.party.characters[0], WORK[work]
    with django_assert_num_queries(queries):
        assert request(gm, hero).status_code < 400
