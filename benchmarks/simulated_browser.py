"""An HTTP client that sends a classroom page's requests and records their latencies."""

import asyncio
import json
import re
import secrets
import ssl
import time

import aiohttp

from tests.helpers.client import CALLBACK_PATH, build_request_body

POLL_INTERVAL_SECONDS = 0.8
RESPONSE_PREFIX = '"transport":{"response":'

type Latencies = dict[str, list[float]]
"""Seconds for each request, by category."""


class SimulatedBrowser:
    """One browser's cookies, URL and fragment keys."""

    def __init__(
        self, server_url: str, latencies: Latencies, ssl_context: ssl.SSLContext | None = None
    ) -> None:
        self.session = aiohttp.ClientSession(
            server_url,
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # accept cookies from an IP address
            # A browser opens at most 6 connections to one host.
            connector=aiohttp.TCPConnector(limit=6, ssl=ssl_context or True),
            raise_for_status=True,
        )
        self.server_url = server_url
        self.latencies = latencies
        self.tab_id = secrets.token_hex(8)
        self.url = "/"
        self.request_lock = asyncio.Lock()
        self.fragment_keys: dict[str, str] = {}
        self.status_path = ""
        self.status = ""
        self.status_time = 0.0

    async def fetch_path(self, path: str, category: str) -> bytes:
        start = time.perf_counter()
        async with self.session.get(path, auto_decompress=False) as response:
            content = await response.read()
        self.latencies[category].append(time.perf_counter() - start)
        return content

    async def send_actions(self, category: str, *actions: dict[str, object]) -> str:
        """Post `actions` to the callback, and return the response body."""
        async with self.request_lock:
            start = time.perf_counter()
            body = build_request_body(
                self.url, actions, fragment_keys=self.fragment_keys, tab_id=self.tab_id
            )
            headers = {"Referer": self.server_url + self.url}
            async with self.session.post(CALLBACK_PATH, json=body, headers=headers) as response:
                text = await response.text()
            self.latencies[category].append(time.perf_counter() - start)
            assert "Something went wrong" not in text
            self.apply_response(text)
            return text

    def apply_response(self, text: str) -> None:
        # The fragments are not decoded, because this process shares its cores with the server.
        offset = text.index(RESPONSE_PREFIX) + len(RESPONSE_PREFIX)
        response, _ = json.JSONDecoder().raw_decode(text, offset)
        self.url = response["redirect_url"] or response["url"]
        self.fragment_keys = response["fragment_keys"]
        if match := re.search(r'"state":"(\d+\+?)"', text):
            self.status = match[1]
            self.status_time = time.perf_counter()
        if match := re.search(r"status\\u002f(\w+)", text):
            self.status_path = f"/status/{match[1]}"

    async def poll_status(self) -> None:
        """Refresh the page whenever the classroom's status changes, as a student's page does."""
        while True:
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
            if (await self.fetch_path(self.status_path, "poll")).decode() != self.status:
                await self.send_actions("new phase")

    async def refresh_periodically(self) -> None:
        """Refresh the page at every interval, as the instructor's page and the projector do."""
        while True:
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
            await self.send_actions("instructor")
