"""Every page renders on real fields and on degenerate uploaded ones."""

import re

import numpy as np
import pytest

from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY

pytestmark = pytest.mark.slow

RNG = np.random.default_rng(0)


def format_table(header, format_row, row_count=40, well_names="AB"):
    rows = [f"{name},{row},{format_row(row)}" for name in well_names for row in range(row_count)]
    return "\n".join([f"WELL,DEPTH,{header}", *rows])


def format_unconventional_row(row):
    zone = "ab"[row % 2] if row > 5 else ""
    return f"{10 ** (row % 4)},{-row},{row % 2 or ''},{zone},{{x}}{row % 9}"


DEGENERATE_TABLES = {
    "one facies": format_table("GR,RHOB,FACIES", lambda row: f"{row},{2 + RNG.random()},**Sand**"),
    "constant logs": format_table("GR,RHOB,ZONE,FACIES", lambda row: f"50,2.3,Z,{row % 3}"),
    "two rows": format_table(
        "GR,RHOB,FACIES", lambda row: f"{row},2.{row},{row}", row_count=2, well_names="A"
    ),
    "other logs": format_table("RT,SP,PE,FM,LITH", format_unconventional_row),
}
PAGE_PATHS = ["/", "/wells", *(f"/learn/{number}" for number in range(1, 10))]
QUERY_SUFFIXES = [
    "",
    "&step=3&thousandths=1&noise=1&every=1&trees=3&case=rare&balance=1&blind=2,0,0&scored=1"
    "&depth=21&par=1",
]
UNRENDERED_TEXT_PATTERN = re.compile(r"⟦|\bnan\b|\{\w+:|\{\{|\{%")


def assert_every_page_renders(client, field_key):
    for path in PAGE_PATHS:
        for suffix in QUERY_SUFFIXES:
            text = client.request_finished_page(f"{path}?field={field_key}{suffix}")
            assert f"field={field_key}" in client.url
            assert not UNRENDERED_TEXT_PATTERN.search(text)


@pytest.mark.parametrize("table_name", DEGENERATE_TABLES)
def test_every_page_renders_on_a_degenerate_upload(app, table_name):
    owner = PageClient(app, OWNER_KEY)
    response = owner.http.post("/upload/wells?name=wells.csv", data=DEGENERATE_TABLES[table_name])
    field_key = response.json["field"]
    assert "Play on these wells" in owner.request_finished_page(f"/wells?field={field_key}")
    assert_every_page_renders(owner, field_key)


@pytest.mark.parametrize("field_key", ["johan-sverdrup", "troll-area"])
def test_every_page_renders_on_a_real_field(app, real_wells_directory, field_key):
    assert_every_page_renders(PageClient(app), field_key)
