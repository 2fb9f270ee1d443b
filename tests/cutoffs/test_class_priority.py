import asyncio
import math

import pytest

from cutoffs import class_priority
from cutoffs.class_priority import ClassPriorityMiddleware


@pytest.fixture(autouse=True)
def no_earlier_class(monkeypatch):
    monkeypatch.setattr("core.priority._last_class_request_time", -math.inf)


class Server:
    """Records which app starts each request. A class's request ends once `release` is set."""

    def __init__(self):
        self.started, self.release = [], asyncio.Event()
        apps = map(self.create_app, ("foreground", "background"))
        self.middleware = ClassPriorityMiddleware(*apps, ["/assets/"])

    def create_app(self, app_name):
        async def serve_request(scope, receive, send):
            self.started.append((app_name, scope["page"]))
            if scope["page"].startswith("/join/"):
                await self.release.wait()

        return serve_request

    async def start_request(self, page, path="/_dash-update-component"):
        headers = [(b"referer", f"https://lab.example.org{page}".encode())]
        scope = {"path": path, "page": page, "headers": headers}
        task = asyncio.create_task(self.middleware(scope, None, None))
        await asyncio.sleep(0)
        return task


def test_other_visitors_wait_for_a_class_and_then_run_in_the_background():
    async def run_requests():
        server = Server()
        tasks = [await server.start_request(page) for page in ("/", "/join/A", "/learn/7")]
        tasks.append(await server.start_request("/wells", "/assets/icon.svg"))
        assert server.started == [("foreground", page) for page in ("/", "/join/A", "/wells")]
        server.release.set()
        await asyncio.gather(*tasks)
        assert server.started[3:] == [("background", "/learn/7")]

    asyncio.run(run_requests())


def test_a_busy_class_cannot_defer_a_visitor_for_ever(monkeypatch):
    monkeypatch.setattr(class_priority, "MAX_DEFERRAL_SECONDS", 0.01)

    async def run_requests():
        server = Server()
        class_task = await server.start_request("/join/A")
        await (await server.start_request("/classroom-notes"))
        assert server.started[-1] == ("background", "/classroom-notes")
        assert not class_task.done()

    asyncio.run(run_requests())


def test_homework_does_not_wait_for_a_class():
    async def run_requests():
        server = Server()
        class_task = await server.start_request("/join/A")
        await server.start_request("/homework/B")
        assert server.started[-1] == ("foreground", "/homework/B")
        assert not class_task.done()

    asyncio.run(run_requests())
