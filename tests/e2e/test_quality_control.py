"""Zones, filters and the comparison of GR before and after normalisation."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.helpers.browser import (
    click_button,
    download_file,
    enter_value,
    expand_details,
    open_step,
    upload_files,
    wait_until_idle,
)
from tests.helpers.small_fields import create_overburden_table


def test_zones_and_filters_on_play_reach_the_tracks_and_the_export(open_page):
    page = open_page("/?scored=1&panel=tracks")
    expect(page.locator(".tracks").get_by_text("Delta")).to_be_visible()
    expand_details(page)
    page.get_by_label("Delta", exact=True).check()
    page.get_by_label("Add a filter").select_option("VSH_GR")
    enter_value(page, "Maximum VSH_GR", "0,5")
    summary = page.get_by_test_id("row-selection")
    expect(summary).to_contain_text("Delta; VSH_GR at most 0.5")
    expect(page.get_by_label("Add a filter")).to_have_value("")
    enter_value(page, "Minimum VSH_GR", "2")
    expect(page.get_by_text("lower bound (2) above its upper bound (0.5)")).to_be_visible()

    predictions = pd.read_csv(io.BytesIO(download_file(page, "Predicted facies: CSV")))
    wells = pd.read_csv(io.BytesIO(page.request.get("/samples/teaching.csv").body()))
    clean, shale = wells.query("WELL in ['Well A', 'Well B']")["GR"].quantile([0.05, 0.95])
    well = wells.query("WELL == 'Well C'")
    is_selected = (well["ZONE"] == "Delta") & (well["GR"] <= (clean + shale) / 2)
    assert is_selected.any()
    assert predictions["FACIES_PREDICTED"].notna().tolist() == is_selected.tolist()
    click_button(page, "Use all rows")
    expect(summary).to_have_text("Zones and filters: all rows")


def test_normalisation_that_lowers_the_score_is_flagged(open_page):
    page = open_page("/wells", is_owner=True)
    upload_files(page, {"wells.csv": create_overburden_table().encode()})
    open_step(page, "Wells")
    page.get_by_label("Normalise GR well by well").check()
    expect(page.get_by_test_id("gr-before")).to_have_text("100.0%")
    expect(page.get_by_test_id("gr-after")).to_have_text("50.0%")
    expect(page.get_by_text("Normalisation makes the tree worse")).to_be_visible()
    expect(page.get_by_text("100.0% with GR as measured, 50.0% normalised")).to_be_in_viewport()
    page.get_by_label("Reference zone").select_option("Pay")
    wait_until_idle(page)
    expect(page.get_by_test_id("gr-after")).to_have_text("100.0%")
    expect(page.get_by_text("Normalisation makes the tree worse")).to_have_count(0)
    open_step(page, "Files")
    click_button(page, "Delete this field")
    click_button(page, "Delete it and its files")
