from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.apps import apps
from django.db import connection

from campaign.models import Campaign
from campaign.models.plans import MOST_VALUES, RUNS_BEFORE_KEEPING
from campaign.models.prepared import prepared
from campaign.models.rulesets import RULESETS
from characters.models import Character
from tests.postgresql import POSTGRESQL
from tests.world import World


def test_threads_that_share_a_query_each_get_their_own_rows(transactional_db):
    named = prepared(Campaign)(lambda pk, name: Campaign.objects.filter(pk=pk, name=name))
    campaigns = [Campaign.objects.create(name=name) for name in ("Ash", "Elm", "100%", "Yew's")]

    def read(campaign):
        with closing(connection):
            return {found for _ in range(50) for found in named(campaign.pk, campaign.name)}

    with ThreadPoolExecutor(len(campaigns)) as pool:
        assert list(pool.map(read, campaigns)) == [{campaign} for campaign in campaigns]


def test_a_query_that_changes_its_argument_fails_instead_of_finding_nothing(db):
    holding = prepared(Campaign)(lambda word: Campaign.objects.filter(name__contains=word))
    with pytest.raises(TypeError, match="changes an argument"):
        holding("Ash")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_column_reads_as_the_orm_reads_it(db, ruleset):
    def typed(rows):
        return [{f.name: repr(getattr(row, f.attname)) for f in row._meta.concrete_fields} for row in rows]

    World(ruleset)
    for model in apps.get_models():
        rows = model._base_manager.order_by("pk")
        assert typed(prepared(model)(rows.all)()) == typed(rows)


def test_a_loaded_or_forked_row_knows_its_holder_without_a_query(gm, ann, django_assert_num_queries):
    party = gm.party
    for one in (party, party.fork()):
        with django_assert_num_queries(0):
            row = one.characters[0]
            assert row.campaign is one.campaign
            assert row.patient.character is row
        assert (row._state.adding, row._state.db) == (False, "default")
        assert row.get_deferred_fields() == {*Character.prose}


def test_a_query_may_have_many_arguments(db):
    among = prepared(Campaign)(lambda *ids: Campaign.objects.filter(pk__in=ids))
    campaign = Campaign.objects.create(name="Ash")
    most = 66_000 if POSTGRESQL else MOST_VALUES + 1
    assert among(*range(campaign.pk, campaign.pk + most)) == [campaign]


@pytest.mark.skipif(not POSTGRESQL, reason="SQLite keeps every statement by itself")
@pytest.mark.parametrize("is_pooled", [False, True])
def test_postgresql_keeps_plans_unless_a_pooler_is_in_between(transactional_db, monkeypatch, is_pooled):
    if is_pooled:
        monkeypatch.setattr("psycopg.ConnectionInfo.backend_pid", -1)
    connection.close()
    named = prepared(Campaign)(lambda name: Campaign.objects.filter(name=name))
    with closing(connection):
        campaign = Campaign.objects.create(name="Ash")
        for _ in range(RUNS_BEFORE_KEEPING + 2):
            assert named("Ash") == list(Campaign.objects.all()) == [campaign]
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_prepared_statements")
            assert cursor.fetchone() == (0 if is_pooled else 1,)


def test_what_is_done_to_a_loaded_row_reaches_no_later_party(gm, ann):
    first = gm.party.characters[0]
    first.name = "Bo"
    first.items.append("A stone")
    first.patient.lost.append("left_eye")
    again = gm.party.characters[0]
    assert (again.name, again.items, again.patient.lost) == ("Ann", [], [])
