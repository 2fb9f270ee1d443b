import gzip
import re

import brotli
import pytest

from components.server.vendor import PLOTLY_URL
from tests.helpers.paths import PROJECT_ROOT

FIRST_VISIT_BYTES = 1_600_000
PAGE_BYTES = 50_000  # the markup, the first callback response and the headers
MODULE_PATHS = list((PROJECT_ROOT / "assets/js").rglob("*.js"))


@pytest.mark.parametrize("path", [PLOTLY_URL, "/assets/js/transport.js"])
@pytest.mark.parametrize(
    ("encoding", "decompress"), [("br", brotli.decompress), ("gzip", gzip.decompress)]
)
def test_scripts_are_compressed_as_the_browser_accepts(app, path, encoding, decompress):
    client = app.server.test_client()
    response = client.get(path, headers={"Accept-Encoding": encoding})
    assert response.headers["Content-Encoding"] == encoding
    assert decompress(response.data) == client.get(path).data


def test_a_compressed_asset_is_revalidated_without_a_body(app):
    client, headers = app.server.test_client(), {"Accept-Encoding": "gzip"}
    headers["If-None-Match"] = client.get("/assets/js/store.js", headers=headers).headers["ETag"]
    assert client.get("/assets/js/store.js", headers=headers).status_code == 304


def test_the_page_loads_only_the_dash_bundles_that_it_uses(app):
    markup = " ".join(re.findall(r"<script src=\S+", app.server.test_client().get("/").text))
    bundles = ["dash_html_components", "dash_renderer", "dash_core", "dash_table", "polyfill"]
    assert [name for name in bundles if name in markup] == bundles[:2]


@pytest.mark.parametrize("encoding", ["br", "gzip"])  # over plain HTTP, browsers accept only gzip
def test_scripts_and_styles_leave_room_for_the_page_in_the_first_visit(app, encoding):
    client = app.server.test_client()
    urls = set(re.findall(r'(?:src|href)="([^"]+)"', client.get("/").text))
    urls |= {f"/{path.relative_to(PROJECT_ROOT).as_posix()}" for path in MODULE_PATHS}
    responses = [client.get(url, headers={"Accept-Encoding": encoding}) for url in urls]
    assert {response.status_code for response in responses} == {200}
    assert sum(len(response.data) for response in responses) <= FIRST_VISIT_BYTES - PAGE_BYTES
