"""Serve responses that are the same for every visitor from memory, without a worker thread.

A class polls its status hundreds of times a second, and each student fetches the same scripts.
Passing those requests to Flask's threads would cost more than all the students' actions together.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Any, NamedTuple

from cachetools import TLRUCache

# Dicts whose keys the ASGI specification defines.
type Scope = Any
type Message = Any

type Receive = Callable[[], Awaitable[Message]]
type Send = Callable[[Message], Awaitable[None]]
type AsgiApp = Callable[[Scope, Receive, Send], Awaitable[None]]

_MAX_CACHE_BYTES = 32_000_000
_ENTRY_OVERHEAD_BYTES = 20_000
_FORWARDED_HEADERS = (b"accept-encoding", b"if-none-match")
_CACHEABLE_STATUSES = (200, 304)


class _Response(NamedTuple):
    messages: list[Message]
    lifetime: float  # seconds

    def estimate_size(self) -> int:
        body_size = sum(len(message.get("body", b"")) for message in self.messages)
        return _ENTRY_OVERHEAD_BYTES + body_size


class ResponseCacheMiddleware:
    """Cache GET responses. `lifetimes` maps a path prefix to the seconds to cache it for.

    Those requests reach `app` without cookies or a query string, so nothing personal is cached.
    Concurrent requests with the same cache key share one call of `app`.
    """

    def __init__(self, app: AsgiApp, lifetimes: Mapping[str, float]) -> None:
        self._app = app
        self._lifetimes = lifetimes
        self._pending_tasks: dict[Hashable, asyncio.Task[_Response]] = {}
        self._cache: TLRUCache[Hashable, _Response] = TLRUCache(
            _MAX_CACHE_BYTES,
            lambda key, response, now: now + response.lifetime,
            getsizeof=_Response.estimate_size,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lifetime = self._find_lifetime(scope["path"])
        if lifetime is None or scope["method"] != "GET":
            return await self._app(scope, receive, send)
        headers = [(name, value) for name, value in scope["headers"] if name in _FORWARDED_HEADERS]
        key = scope["path"], *headers
        if (response := self._cache.get(key)) is None:
            if key not in self._pending_tasks:
                anonymous_scope = scope | {"headers": headers, "query_string": b""}
                self._pending_tasks[key] = asyncio.create_task(
                    self._fetch_response(key, anonymous_scope, lifetime)
                )
            # Cancelling one request must not cancel the task that the others await.
            response = await asyncio.shield(self._pending_tasks[key])
        for message in response.messages:
            await send(message)

    def _find_lifetime(self, path: str) -> float | None:
        for prefix, lifetime in self._lifetimes.items():
            if path.startswith(prefix):
                return lifetime
        return None

    async def _fetch_response(self, key: Hashable, scope: Scope, lifetime: float) -> _Response:
        response = _Response([], lifetime)

        async def receive_empty_body() -> Message:
            return {"type": "http.request"}

        async def record_message(message: Message) -> None:
            response.messages.append(message)

        try:
            await self._app(scope, receive_empty_body, record_message)
        finally:
            del self._pending_tasks[key]
        if response.messages[0]["status"] in _CACHEABLE_STATUSES:
            self._cache[key] = response
        return response
