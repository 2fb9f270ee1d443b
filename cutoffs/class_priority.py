"""Serve a class's requests ahead of other visitors' while that class is in progress."""

import asyncio
import contextlib
import re
from collections.abc import Iterable

from core.priority import is_class_active, record_class_request
from cutoffs.response_cache import AsgiApp, Receive, Scope, Send

MAX_DEFERRAL_SECONDS = 2.0

_CLASS_PATH = re.compile(r"(https?://[^/]+)?/(join|class|status)([/?]|$)")
_HOMEWORK_PATH = re.compile(r"(https?://[^/]+)?/homework([/?]|$)")


def _matches_page(scope: Scope, path_pattern: re.Pattern[str]) -> bool:
    """Every page posts to the same path, so the Referer header tells which page is asking."""
    referers = [value.decode("latin-1") for name, value in scope["headers"] if name == b"referer"]
    return any(map(path_pattern.match, [scope["path"], *referers]))


class ClassPriorityMiddleware:
    """Pass each request to `foreground_app`, or during a class to `background_app`.

    The two have their own threads. A background request starts once no class request is in flight,
    or after MAX_DEFERRAL_SECONDS. Paths under `shared_prefixes` always run in the foreground.
    """

    def __init__(
        self, foreground_app: AsgiApp, background_app: AsgiApp, shared_prefixes: Iterable[str]
    ) -> None:
        self._foreground_app = foreground_app
        self._background_app = background_app
        self._shared_prefixes = tuple(shared_prefixes)
        self._class_request_count = 0
        self._class_idle = asyncio.Event()
        self._class_idle.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if _matches_page(scope, _CLASS_PATH):
            await self._serve_class_request(scope, receive, send)
        elif is_class_active() and self._is_deferrable(scope):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._class_idle.wait(), MAX_DEFERRAL_SECONDS)
            await self._background_app(scope, receive, send)
        else:
            await self._foreground_app(scope, receive, send)

    def _is_deferrable(self, scope: Scope) -> bool:
        """Homework is never deferred, because a submission could then miss its due time."""
        is_shared = scope["path"].startswith(self._shared_prefixes)
        return not is_shared and not _matches_page(scope, _HOMEWORK_PATH)

    async def _serve_class_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        record_class_request()
        self._class_request_count += 1
        self._class_idle.clear()
        try:
            await self._foreground_app(scope, receive, send)
        finally:
            self._class_request_count -= 1
            if not self._class_request_count:
                self._class_idle.set()
