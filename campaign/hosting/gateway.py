"""Between the network and Django. A request gets one of the few threads only when all of it has come.

The server's own WSGI interface would hold a thread for each slow upload, and cannot tell a body that
was cut off from a whole one. Django's ASGI handler would take any visitor's body, of any size, and open
a database connection for each request.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import Any

from asgiref.wsgi import WsgiToAsgiInstance
from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections, connections

from campaign.hosting.middleware import MOST_FROM_A_VISITOR, most_bytes_from

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Enough that an export does not hold up the table. Each keeps a database connection.
THREADS = 4
LONGEST_SILENCE = 120
PART_BYTES = 256 * 2**10


class Gateway:
    """An ASGI application that serves Django's WSGI one."""

    def __init__(self, django: Callable[..., Any]) -> None:
        self.django, self.threads = django, ThreadPoolExecutor(THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(PART_BYTES) as body:
            environ = _environ(scope, body)
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                try:
                    await self._take_body(environ, receive)
                except (TimeoutError, ConnectionAbortedError):
                    await send({"type": "http.response.start", "status": 408, "headers": []})
                    await send({"type": "http.response.body"})
                    return
            start, response = await asyncio.wrap_future(self.threads.submit(self._answer, environ))
            await send(start)
            if response.streaming:
                await _stream(response, send)
            else:
                await send({"type": "http.response.body", "body": response.content})

    async def _take_body(self, environ: Message, receive: Receive) -> None:
        """Stops at the sender's limit. Django then sees a length past it, and refuses the request unread."""
        body, size = environ["wsgi.input"], int(environ.get("CONTENT_LENGTH", 0))
        most, more = 0, True
        while more:
            if size > MOST_FROM_A_VISITOR:
                most = most or await asyncio.wrap_future(self.threads.submit(_limit_for_sender, environ))
                if size > most:
                    break
            async with asyncio.timeout(LONGEST_SILENCE):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            body.write(message.get("body", b""))
            size, more = max(size, body.tell()), message.get("more_body", False)
        environ["CONTENT_LENGTH"] = str(size)
        body.seek(0)

    def _answer(self, environ: Message) -> tuple[Message, Any]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        response = self.django(environ, start_response)
        if not response.streaming:
            response.close()
        return start, response


def _environ(scope: Message, body: Any) -> Message:
    adapter: Any = WsgiToAsgiInstance(None)  # type: ignore[no-untyped-call]
    # It would fail on a query that is not ASCII.
    adapter.scope = scope | {"query_string": b""}
    query = scope["query_string"].decode("latin-1")
    return adapter.build_environ(adapter.scope, body) | {"QUERY_STRING": query}


def _limit_for_sender(environ: Message) -> int:
    close_old_connections()
    request = WSGIRequest(dict(environ))
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return most_bytes_from(get_user(request))


async def _stream(response: Any, send: Send) -> None:
    """On a thread of its own, so that a slow download keeps nobody waiting."""
    chunks, thread = iter(response), ThreadPoolExecutor(1)
    try:
        while part := await asyncio.wrap_future(thread.submit(_next_part, chunks)):
            await send({"type": "http.response.body", "body": part, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        thread.submit(response.close)
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)


def _next_part(chunks: Iterator[bytes]) -> bytes:
    part = bytearray()
    for chunk in chunks:
        part += chunk
        if len(part) >= PART_BYTES:
            break
    return bytes(part)
