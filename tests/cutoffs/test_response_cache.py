import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from cutoffs.response_cache import ResponseCacheMiddleware


class CountingApp:
    """An ASGI app that records each scope, and responds with the number of calls so far."""

    def __init__(self, status=200):
        self.status = status
        self.scopes = []

    async def __call__(self, scope, receive, send):
        self.scopes.append(scope)
        body = str(len(self.scopes)).encode()
        await asyncio.sleep(0)
        await send({"type": "http.response.start", "status": self.status, "headers": []})
        await send({"type": "http.response.body", "body": body})


def create_scope(path, method="GET", **headers):
    encoded_headers = [
        (name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()
    ]
    return {
        "path": path,
        "method": method,
        "headers": encoded_headers,
        "query_string": b"key=secret",
    }


def send_concurrently(middleware, *scopes):
    """Return the call number in the response to each of `scopes`."""

    async def send_request(scope):
        messages = []

        async def record_message(message):
            messages.append(message)

        await middleware(scope, None, record_message)
        return int(messages[-1]["body"])

    async def send_all_requests():
        return await asyncio.gather(*map(send_request, scopes))

    with ThreadPoolExecutor(1) as executor:  # Playwright may have an event loop in this thread
        return executor.submit(asyncio.run, send_all_requests()).result()


def test_requests_share_one_response_that_sees_no_cookie_or_query():
    app = CountingApp()
    middleware = ResponseCacheMiddleware(app, {"/shared/": 60})
    scopes = [create_scope("/shared/a", cookie=f"player={number}") for number in range(20)]
    assert send_concurrently(middleware, *scopes) == [1] * 20
    assert send_concurrently(middleware, *scopes) == [1] * 20
    assert [(scope["headers"], scope["query_string"]) for scope in app.scopes] == [([], b"")]


def test_other_paths_methods_and_encodings_get_separate_responses():
    middleware = ResponseCacheMiddleware(CountingApp(), {"/shared/": 60})
    scopes = [
        create_scope("/shared/a"),
        create_scope("/shared/b"),
        create_scope("/shared/a", accept_encoding="br"),
        create_scope("/shared/a", if_none_match="tag"),
        create_scope("/shared/a", "POST"),
        create_scope("/shared/a", "POST"),
        create_scope("/private"),
        create_scope("/private"),
    ]
    assert sorted(send_concurrently(middleware, *scopes)) == list(range(1, 9))


@pytest.mark.parametrize(("status", "lifetime"), [(503, 60), (200, 0)], ids=["error", "expired"])
def test_error_or_expired_response_is_fetched_again(status, lifetime):
    middleware = ResponseCacheMiddleware(CountingApp(status), {"/": lifetime})
    assert send_concurrently(middleware, create_scope("/")) == [1]
    assert send_concurrently(middleware, create_scope("/")) == [2]
