"""A client without a browser, which sends what the page's JavaScript would."""

import json
import secrets

from core.jobs import wait_for_all_jobs

CALLBACK_PATH = "/_dash-update-component"


def build_request_body(
    url, actions=(), *, fragment_keys=None, client_state=None, idempotency_key=None, tab_id=""
):
    request = {
        "sequence": 1,
        "url": url,
        "tab_id": tab_id,
        "actions": list(actions),
        "fragment_keys": fragment_keys or {},
        "client_state": client_state or {},
        "idempotency_key": idempotency_key or secrets.token_hex(8),
    }
    return {
        "output": "transport.response",
        "outputs": {"id": "transport", "property": "response"},
        "inputs": [{"id": "transport", "property": "request", "value": request}],
        "changedPropIds": ["transport.request"],
    }


def find_missing_targets(body):
    """Return the ids that a full page's fragments target but its layout lacks.

    A fragment whose target is in the layout is inlined there, so any other is sent on its own.
    """
    return set(body.get("sideUpdate", {})) - {"page", "notices"}


class PageClient:
    """One browser's cookies and URL. `http` is the Flask test client, for plain routes."""

    def __init__(self, app, owner_key=None):
        self.http, self.url = app.server.test_client(), "/"
        if owner_key:
            self.http.get("/", query_string={"key": owner_key})

    def request_page(self, url=None, *actions, headers=None):
        """Return all that the server sends for `url` after `actions`, or an HTTP error status."""
        body = build_request_body(url or self.url, actions)
        response = self.http.post(CALLBACK_PATH, json=body, headers=headers)
        if response.status_code != 200:
            return response.status
        self.response = response.json["response"]["transport"]["response"]
        self.url = self.response["redirect_url"] or self.response["url"]
        text = json.dumps(response.json, ensure_ascii=False)
        assert "Something went wrong" not in text
        assert not find_missing_targets(response.json)
        return text

    def send_actions(self, *actions, headers=None):
        return self.request_page(None, *actions, headers=headers)

    def request_finished_page(self, url=None, *actions):
        """Return the page once it no longer shows the progress of a background job."""
        text = self.request_page(url, *actions)
        while "Growing the trees" in text or "Reading the files" in text:
            assert wait_for_all_jobs(timeout=60)
            text = self.request_page()
        return text
