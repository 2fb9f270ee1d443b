"""The Wells page: uploading, correcting, predicting and exporting."""

import io

import lasio
import pandas as pd
from playwright.sync_api import expect

from core.fields import load_field
from core.modeling.experiment import Experiment
from tests.helpers.browser import (
    assert_percentage,
    click_button,
    download_file,
    enter_value,
    locate_score,
    open_step,
    read_thresholds,
    upload_files,
    wait_until_idle,
)
from tests.helpers.paths import INPUT_CASES_DIRECTORY


def check_uploads(page):
    files = {"teaching.zip": page.request.get("/samples/teaching.zip").body()}
    files["cut.las"] = (INPUT_CASES_DIRECTORY / "bad_truncated.las").read_bytes()
    upload_files(page, files)
    expect(page.get_by_text("cut.las: line 26 has 3 values")).to_be_visible()
    unlabelled_well = b"Depth (ft);GAM;DEN\n100;130,5;2560\n101;;2200\n102;20,5;2700\n"
    upload_files(page, {"new.csv": unlabelled_well})
    expect(page.get_by_label("What new.csv holds")).to_have_value("logs")
    page.get_by_text("Assumed or converted").click()
    expect(page.get_by_text("DEN was converted from kg/m³")).to_be_visible()


def check_overrides(page):
    enter_value(page, "Name of the field", "<b>North</b>")
    open_step(page, "Curves")
    enter_value(page, "Name for Marl", "Limestone")
    page.get_by_label("Coal", exact=True).uncheck()
    open_step(page, "Wells")
    page.get_by_label("Role of Well B").select_option("validation")
    open_step(page, "Model")
    expect(page.get_by_text("Well B and Well D. Baseline")).to_be_visible()
    page.go_back()
    page.get_by_label("Role of Well D").select_option("training")
    expect(page.get_by_text("5 wells, 4,003 rows, 4 facies")).to_be_visible()


def check_exports(page):
    open_step(page, "Export")
    page.get_by_label("Well", exact=True).select_option("new")
    predictions = pd.read_csv(io.BytesIO(download_file(page, "Predicted facies: CSV")))
    assert list(predictions["FACIES_PREDICTED"].fillna("")) == ["Shale", "", "Limestone"]
    las_file = lasio.read(io.StringIO(download_file(page, "Predicted facies: LAS").decode()))
    assert len(las_file.index) == 3
    upload_files(page, {"tree.json": download_file(page, "Save the tree")}, "Open a saved tree")
    expect(page.get_by_text("Saved tree: 4 boxes")).to_be_visible()


def check_game_survives_restart(page, server):
    page.get_by_role("link", name="Play on these wells").click()
    click_button(page, "Score on Well B")
    expected_score = locate_score(page, "cart-validation").inner_text()
    server.kill()
    server.start()
    page.reload()
    expect(locate_score(page, "cart-validation")).to_have_text(expected_score)
    expect(page.get_by_label("Field")).to_contain_text("<b>North</b>")


def test_uploaded_field_is_corrected_exported_played_and_deleted(
    private_server, open_page, tmp_path
):
    page = open_page(
        "/wells",
        is_owner=True,
        server_url=private_server.url,
        allowed_errors=["ERR_CONNECTION"],  # during the restart
    )
    check_uploads(page)
    check_overrides(page)
    check_exports(page)
    wells_url = page.url
    check_game_survives_restart(page, private_server)

    anonymous_page = open_page(page.url, server_url=private_server.url)
    expect(anonymous_page.get_by_role("alert")).to_contain_text("owner's link")
    expect(anonymous_page.get_by_label("Field")).not_to_contain_text("North")

    page.goto(wells_url)
    open_step(page, "Files")
    click_button(page, "Delete this field")
    click_button(page, "Delete it and its files")
    assert list((tmp_path / "home/fields").iterdir()) == []


def test_ambiguous_unit_is_requested_and_a_single_well_is_split_by_depth(open_page):
    page = open_page("/wells", is_owner=True)
    content = (INPUT_CASES_DIRECTORY / "bad_depth_unit_conflict.las").read_bytes()
    upload_files(page, {"a.las": content})
    page.get_by_label("Unit of DEPT (M or FT)").select_option("feet")
    page.get_by_role("link", name="Next: wells and roles").click()
    expect(page.get_by_text("from 465.2 m down, are held out")).to_be_visible()
    page.get_by_role("link", name="Play on these wells").click()
    click_button(page, "Score")
    expect(page.get_by_test_id("verdict")).to_contain_text("Too close")


def test_saved_player_tree_opens_in_another_browser(open_page):
    page = open_page("/?y=NPHI&cutoffs=x61.25_y0.2_o_o_o")
    page.get_by_text("Take away").click()
    assert b"GR <= 61.25 API AND NPHI <= 0.2 v/v" in download_file(page, "Rules: Plain text")
    saved_tree = download_file(page, "Save the tree")

    other_page = open_page()
    other_page.get_by_text("Take away").click()
    upload_files(other_page, {"mine.json": saved_tree}, "Open a saved tree")
    expect(other_page.get_by_label("Y axis")).to_have_value("NPHI")
    wait_until_idle(other_page)
    assert read_thresholds(other_page) == [61.25, 0.2]


def test_favoured_depth_is_taken_and_the_blind_well_is_opened(open_page):
    experiment = Experiment(load_field("teaching"), ("GR", "RHOB"))
    depth = experiment.cross_validate_wells().favoured_depth
    page = open_page("/wells?field=teaching")
    click_button(page, "Leave out each well in turn")
    click_button(page, f"Use depth {depth}")
    expect(page.get_by_text(f"CART, depth {depth}:")).to_be_visible()

    click_button(page, "Scores by well and by facies")
    expect(page.get_by_label("Scores by facies: Well C")).to_contain_text("Precision")

    expect(page.get_by_test_id("accuracy-blind")).to_have_count(0)
    click_button(page, "Open the blind wells")
    expected_score = experiment.get_cart_tree(depth).compute_score("blind")
    assert_percentage(page.get_by_test_id("accuracy-blind"), expected_score)
    expect(page.get_by_label("Confusion matrix: Well D")).to_be_visible()
    expect(page.get_by_label("predicted facies of Well D")).to_be_visible()


def test_all_wells_download_follows_the_minimum_bed_thickness(open_page):
    page = open_page("/wells?field=teaching&depth=6&step=export")
    bed_counts = []
    for thickness in 2, "":
        enter_value(page, "Minimum bed thickness (m)", thickness)
        beds = pd.read_csv(io.BytesIO(download_file(page, "All wells: Tops and bases")))
        assert beds["WELL"].nunique() == 4
        bed_counts.append(len(beds))
    assert bed_counts[0] < bed_counts[1]


def test_decisions_are_made_beside_their_notes_and_a_removal_is_undone(open_page):
    page = open_page("/wells", is_owner=True, viewport_size=(820, 1180))
    files = {
        "logs.csv": b"Well,Depth,GR\nNorth,100,20\nNorth,101,30\nNorth,102,40\n",
        "tops.csv": b"Well,Formation,Top\nN-1,Brent,101\n",
    }
    upload_files(page, files)
    page.get_by_label("Well for N-1").select_option(label="North")
    expect(page.get_by_text("2 of 3 rows of North matched")).to_be_visible()
    page.locator("#decisions").get_by_label("Depth unit").select_option("feet")
    expect(page.get_by_text("Check these first")).to_have_count(0)
    click_button(page, "Remove tops.csv")
    expect(page.get_by_text("Rows matched", exact=True)).to_have_count(0)
    click_button(page, "Undo")
    expect(page.get_by_text("2 of 3 rows of North matched")).to_be_visible()
