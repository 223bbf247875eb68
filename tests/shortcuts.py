"""Quicker stand-ins for work that Django repeats at every request, and that few tests are about."""

from copy import copy

import pytest
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models.prepared import prepared

sessions = prepared(Session)(lambda key: Session.objects.filter(pk=key))
users = prepared(User)(lambda pk: User.objects.filter(pk=pk, is_active=True))


@pytest.fixture(autouse=True)
def quick_sign_in(monkeypatch):
    """Reads the session and its user with prepared queries. The tests of accounts do without it."""

    def load(store, otherwise=SessionStore.load):
        for session in sessions(store.session_key or ""):
            if session.expire_date > timezone.now():
                return store.decode(session.session_data)
        return otherwise(store)

    monkeypatch.setattr(SessionStore, "load", load)
    monkeypatch.setattr(ModelBackend, "get_user", lambda backend, pk: next(iter(users(pk)), None))


@pytest.fixture(autouse=True)
def only_the_pages_context(monkeypatch):
    """`response.context` is that of the first template. Django would copy one for every widget too."""

    def keep(store, context, **signal):
        if not store:
            store["context"] = [copy(context)]

    monkeypatch.setattr("django.test.client.store_rendered_templates", keep)


@pytest.fixture(autouse=True)
def every_query_logged(monkeypatch):
    """Django would log None for a query whose plan PostgreSQL has kept."""
    if connection.vendor == "postgresql":
        logged = type(connection.ops).last_executed_query
        monkeypatch.setattr(
            type(connection.ops),
            "last_executed_query",
            lambda ops, cursor, sql, values: logged(ops, cursor, sql, values) or sql,
        )
