import io
import zipfile

import pytest
from werkzeug.http import parse_options_header

from core.exports.registry import EXPORT_FORMATS
from core.jobs import wait_for_all_jobs
from tests.helpers.client import PageClient
from tests.helpers.random_fields import write_random_wells
from tests.helpers.server import OWNER_KEY


@pytest.fixture
def http(app):
    return PageClient(app, OWNER_KEY).http


def get_file_name(response):
    return parse_options_header(response.headers["Content-Disposition"])[1]["filename"]


@pytest.mark.parametrize(
    ("path", "expected_message"),
    [
        ("pdf", "no export called pdf"),
        ("csv?well=Well+Z", "no well called Well Z"),
        ("sql?well=Well+Z", "no well called Well Z"),
        ("csv?well=Well+Z&all=1", "no well called Well Z"),
        ("csv?x=SONIC", "no log called SONIC"),
        ("csv?y=SONIC&cutoffs=x68_o_o", "no log called SONIC"),
        ("csv?x=GR&y=GR", "needs two different logs"),
        ("csv?side=cart&more=40", "more that does not fit"),
        ("csv?depth=0", "invalid value for depth"),
        ("csv?bed=-1", "invalid value for bed"),
        ("csv?cutoffs=x68", "invalid value for cutoffs"),
        ("csv?v=99", "invalid value for version"),
        ("csv?wel=Well+A", "unknown parameter wel"),
        ("csv?well=Well+A&well=Well+B", "several values for well"),
        ("csv?field=nowhere", "no field called nowhere"),
        ("csv?tree=0123456789abcdef", "saved tree"),
        ("sql?all=1", "not to the sql export"),
    ],
)
def test_parameter_that_does_not_fit_is_an_error(http, path, expected_message):
    response = http.get(f"/export/{path}")
    assert response.status_code == 422
    assert expected_message in response.text


def test_saved_tree_is_not_replaced_by_other_cutoffs_for_a_visitor(app):
    assert PageClient(app).http.get("/export/csv?tree=0123456789abcdef").status_code == 422


@pytest.mark.parametrize("kind", EXPORT_FORMATS)
def test_every_kind_downloads(http, kind):
    response = http.get(f"/export/{kind}?v=1&side=cart&depth=3&well=Well+A&bed=0.5&blind=1")
    assert response.status_code == 200
    assert get_file_name(response).endswith(EXPORT_FORMATS[kind].file_suffix)


def test_uploaded_wells_keep_non_ascii_names_and_reject_what_they_lack(http, tmp_path):
    query = {}
    for path in write_random_wells(0, tmp_path)[:2]:
        url_query = {"name": path.name, **query}
        query = http.post("/upload/wells", query_string=url_query, data=path.read_bytes()).json
    assert wait_for_all_jobs(timeout=60)
    response = http.get("/export/las", query_string=query | {"well": "Brønn 1"})
    assert get_file_name(response) == "Brønn_1_predicted.las"
    response = http.get("/export/las", query_string=query | {"all": 1})
    assert get_file_name(response).endswith("predicted.zip")
    file_names = zipfile.ZipFile(io.BytesIO(response.data)).namelist()
    assert file_names == ["Brønn_1_predicted.las", "ONeil_2_predicted.las"]
    assert "no blind well" in http.get("/export/report", query_string=query | {"blind": 1}).text
    assert "seed applies only" in http.get("/export/csv", query_string=query | {"seed": 1}).text
