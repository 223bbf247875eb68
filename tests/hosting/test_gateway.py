import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat

import pytest
from django.conf import settings
from django.http import HttpResponse, StreamingHttpResponse

from campaign.hosting import gateway
from campaign.wsgi import application
from tests.seat import Seat

CHUNKED = {"transfer-encoding": "chunked"}
MORE = {"type": "http.request", "body": b"a" * 40_000, "more_body": True}
END = {"type": "http.request"}


def ask(django, headers, messages, query=b""):
    """Returns the status, the body, and how many messages were taken."""
    sent, taken, messages = [], [], iter(messages)
    headers = [(name.encode(), value.encode()) for name, value in ({"host": "localhost"} | headers).items()]
    scope = {"method": "POST", "path": "/sign-in/", "query_string": query, "http_version": "1.1"}

    async def receive():
        taken.append(next(messages, None))
        return taken[-1] or await asyncio.Future()

    async def send(message):
        sent.append(message)

    # The browser tests keep an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(
            asyncio.run, gateway.Gateway(django)(scope | {"headers": headers}, receive, send)
        ).result()
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent), len(taken)


def echo(environ, start_response):
    start_response("200 OK", [])
    return HttpResponse(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))


@pytest.fixture(autouse=True)
def closing_connections(transactional_db, monkeypatch):
    """The gateway's threads keep theirs, which would stop the test database from being dropped."""
    limit = gateway._limit_for_sender

    def limit_and_close(environ):
        try:
            return limit(environ)
        finally:
            gateway.connections.close_all()

    monkeypatch.setattr(gateway, "_limit_for_sender", limit_and_close)


def test_a_members_long_chunked_body_arrives_whole():
    cookie = {"cookie": f"{settings.SESSION_COOKIE_NAME}={Seat.as_gm().client.session.session_key}"}
    assert ask(echo, CHUNKED | cookie, chain(repeat(MORE, 10), [END]))[:2] == (200, b"a" * 400_000)


@pytest.mark.parametrize(("headers", "taken"), [(CHUNKED, 2), ({"content-length": "400000"}, 0)])
def test_a_visitors_long_body_is_refused_unread(headers, taken):
    assert ask(application, headers, chain(repeat(MORE, 10), [END]))[::2] == (400, taken)


@pytest.mark.parametrize("ending", [[], [{"type": "http.disconnect"}]])
def test_half_a_form_never_reaches_a_view(monkeypatch, ending):
    monkeypatch.setattr(gateway, "LONGEST_SILENCE", 0.01)
    assert ask(echo, CHUNKED, [MORE, *ending])[:2] == (408, b"")


def test_a_stream_is_sent_whole_and_a_query_need_not_be_ascii():
    def stream(environ, start_response):
        start_response("200 OK", [])
        return StreamingHttpResponse([b"", environ["QUERY_STRING"].encode("latin-1")] * 100_000)

    assert ask(stream, {}, [], query="q=艾草".encode())[1] == "q=艾草".encode() * 100_000
