"""Link formats 1 and 2. Add examples to tests/formats; never change one."""

import re
from urllib.parse import parse_qs, parse_qsl, urlsplit

import pytest

from components.framework.query_parameters import QueryParameters
from components.pages.wells.parameters import WellsParameters
from tests.helpers.client import PageClient
from tests.helpers.paths import FORMATS_DIRECTORY, PROJECT_ROOT


def iterate_subclasses(parent):
    for child in parent.__subclasses__():
        yield child
        yield from iterate_subclasses(child)


def read_links(version):
    return (FORMATS_DIRECTORY / f"links-{version}.txt").read_text().split()


@pytest.mark.parametrize("link", read_links(1) + read_links(2))
def test_a_link_is_written_back_unchanged_but_for_log_indices_becoming_names(app, link):
    client, expected = PageClient(app), parse_qs(urlsplit(link).query)
    if indices := expected.pop("more", None):
        expected |= {"v": ["2"], "extra": [{"2": "NPHI", "2,6": "NPHI,ZONE"}[indices[0]]]}
    assert "damaged" not in client.request_finished_page(link)
    assert parse_qs(urlsplit(client.url).query) == expected


def test_names_with_commas_and_percent_signs_survive_a_link():
    params = WellsParameters(zones=("A, upper", "50%2C"), filters=("a,b=c=-1:",))
    assert WellsParameters.parse_query(dict(parse_qsl(params.format_query()))) == (params, [])


def test_a_query_is_written_with_url_names_and_without_defaults():
    params = WellsParameters(
        selected_path="yn",
        is_scored=True,
        depth_interval=(1900, 1950.5),
        saved_tree_key="0123456789abcdef",
    )
    expected = "v=1&box=yn&scored=1&interval=1900,1950.5&tree=0123456789abcdef"
    assert params.format_query() == expected
    assert WellsParameters().format_query() == ""


def test_invalid_parameters_are_reported_by_url_name():
    params, invalid_names = WellsParameters.parse_query({"leaf": "0", "box": "q", "looks": "2"})
    assert (params, invalid_names) == (WellsParameters(look_count=2), ["box", "leaf"])
    assert WellsParameters.parse_query({"v": "3", "looks": "2"}) == (WellsParameters(), ["version"])


def test_every_url_parameter_is_documented(app):
    PageClient(app).request_page("/join")  # imports the class pages
    manual = (PROJECT_ROOT / "docs/formats.md").read_text("utf-8")
    documented_names = set(re.findall(r"`(\w+)`", manual.partition("## URL parameters")[2]))
    for params_type in iterate_subclasses(QueryParameters):
        assert set(params_type.get_url_names().values()) <= documented_names
