import stat

import pytest

from components.framework.actions import create_action
from components.pages.router import ClientNotices
from components.pages.wells.state import WellsState
from components.server.owner_key import OwnerKeyError, load_owner_key
from data.storage.uploads import Upload
from tests.helpers.client import PageClient
from tests.helpers.paths import INPUT_CASES_DIRECTORY
from tests.helpers.server import OWNER_KEY

LAS_CONTENT = (INPUT_CASES_DIRECTORY / "las_text_facies.las").read_bytes()
DELETE_FIELD = create_action(WellsState.delete_field)
CROSS_SITE_HEADERS = [
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
    {"Origin": "http://localhost:9"},
]


@pytest.fixture
def owner(app):
    return PageClient(app, OWNER_KEY)


@pytest.fixture
def upload(owner):
    key = owner.http.post("/upload/wells?name=../../a.las", data=LAS_CONTENT).json["field"]
    assert "Tarn Hollow" in owner.request_finished_page(f"/wells?field={key}&step=wells")
    return Upload(key)


@pytest.mark.parametrize("key", [None, "wrong-ø"])
def test_a_visitor_from_loopback_gets_only_built_in_fields(app, upload, key):
    visitor, revision = PageClient(app, key), upload.compute_revision()
    actions = (
        create_action(ClientNotices.show_notice),
        create_action(WellsState.set_title, "x"),
        DELETE_FIELD,
    )
    wells_url = f"/wells?field={upload.key}&step=wells"
    for url in "/wells", wells_url, f"/?field={upload.key}", "/?field=My wells":
        for action in actions:
            assert "Tarn" not in visitor.request_page(url, action)
    assert upload.key not in visitor.request_page("/?v=1") + visitor.request_page("/wells")
    assert visitor.http.get(f"/export/csv?field={upload.key}").status_code == 422
    for kind in "wells", "tree":
        assert visitor.http.post(f"/upload/{kind}", data=LAS_CONTENT).status_code == 403
    assert upload.compute_revision() == revision


@pytest.mark.parametrize("headers", CROSS_SITE_HEADERS)
def test_a_cross_site_request_cannot_use_the_owners_cookie(owner, upload, headers):
    assert owner.send_actions(DELETE_FIELD, headers=headers) == "403 FORBIDDEN"
    assert owner.http.post("/upload/wells", data=LAS_CONTENT, headers=headers).status_code == 403
    assert owner.http.get(f"/export/csv?field={upload.key}", headers=headers).status_code == 422
    assert owner.http.get(f"/export/csv?field={upload.key}").status_code == 200


def test_the_key_is_removed_from_the_url_and_is_not_the_cookie(app):
    response = app.server.test_client().get(f"/wells?key={OWNER_KEY}&field=teaching")
    assert response.location == "/wells?field=teaching"
    assert OWNER_KEY not in response.headers["Set-Cookie"]
    assert "HttpOnly" in response.headers["Set-Cookie"]


def test_a_generated_key_is_private_and_persists(empty_home):
    assert load_owner_key() == load_owner_key()
    assert stat.S_IMODE((empty_home / "owner-key").stat().st_mode) & 0o077 == 0


def test_a_short_key_is_rejected(monkeypatch):
    monkeypatch.setenv("CUTOFFS_KEY", "short")
    with pytest.raises(OwnerKeyError, match="at least 16 characters"):
        load_owner_key()


def test_an_oversized_upload_or_an_invalid_field_key_is_rejected(owner, upload):
    huge = {"CONTENT_LENGTH": str(10**9)}
    response = owner.http.post("/upload/wells?name=big.las", environ_overrides=huge)
    assert "big.las: it is 1,000 MB, and the limit is 300 MB" in response.text
    assert owner.http.post("/upload/wells?field=../x", data=LAS_CONTENT).status_code == 422
    assert list(upload.list_files().values()) == ["a.las"]
