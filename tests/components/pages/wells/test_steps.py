"""The steps of the Wells page, and the corrections that each offers."""

import pytest

from components.framework.actions import create_action
from components.pages.play.state import PlayState
from components.pages.wells.state import WellsState
from data.storage.uploads import Upload
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY

LOG_TABLE = "Depth,GR,RHOB,Facies\n100,20,2.2,Sand\n101,90,2.5,Shale\n102,30,2.3,Sand\n"


@pytest.fixture
def owner(app):
    return PageClient(app, OWNER_KEY)


def upload_tables(owner, step, **texts_by_stem):
    query = {}
    for stem, text in texts_by_stem.items():
        url_query = query | {"name": f"{stem}.csv"}
        query = owner.http.post("/upload/wells", query_string=url_query, data=text).json
    owner.request_finished_page(f"/wells?field={query['field']}&step={step}")
    return Upload(query["field"])


def send_action(owner, handler, *arguments, **keywords):
    return owner.request_finished_page(None, create_action(handler, *arguments, **keywords))


def list_top_depths(upload):
    return [well.table["DEPTH"].iloc[0] for well in upload.load_field().wells]


def test_link_without_a_step_opens_the_model_or_else_the_files(owner):
    assert "Validation accuracy" in owner.request_page("/wells?v=1&field=teaching&side=cart")
    upload = upload_tables(owner, "files", a="GR,RHOB\n1,2\n")
    assert "Not used. " in owner.request_finished_page(f"/wells?field={upload.key}")
    assert "step=files" in owner.url


@pytest.mark.parametrize("step", ["files", "wells", "curves"])
def test_step_without_a_model_grows_no_tree(owner, monkeypatch, step):
    monkeypatch.delattr(PlayState, "from_params")
    upload_tables(owner, step, a=LOG_TABLE, b=LOG_TABLE)
    assert "Next: " in send_action(owner, WellsState.rename_facies, "Mud", "Shale")


def test_correction_changes_one_file_until_it_is_applied_to_all(owner):
    upload = upload_tables(owner, "curves", a=LOG_TABLE, b=LOG_TABLE)
    page = send_action(owner, WellsState.set_curve_unit, "feet", "Depth", "a.csv")
    assert "Apply to all 2 files" in page
    assert list_top_depths(upload) == pytest.approx([30.48, 100])
    assert "Apply to all" not in send_action(owner, WellsState.apply_curve_to_all, "Depth", "a.csv")
    assert list_top_depths(upload) == pytest.approx([30.48, 30.48])


def test_unticked_facies_keeps_its_typed_name(owner):
    upload = upload_tables(owner, "curves", a=LOG_TABLE)
    send_action(owner, WellsState.rename_facies, "Mudstone", "Shale")
    assert "Mudstone" in send_action(
        owner, WellsState.set_facies_included, value=False, label="Shale"
    )
    assert [facies.name for facies in upload.load_field().facies] == ["Sand"]
    send_action(owner, WellsState.set_facies_included, value=True, label="Shale")
    assert [facies.name for facies in upload.load_field().facies] == ["Mudstone", "Sand"]


def test_facies_of_only_a_blind_well_is_listed_once_it_is_opened(owner):
    upload_tables(owner, "curves", a=LOG_TABLE, b=LOG_TABLE, c=LOG_TABLE.replace("Shale", "Chalk"))
    assert "Chalk" not in send_action(owner, WellsState.set_well_role, "blind", "c")
    assert "Name for Chalk" in owner.request_finished_page(f"{owner.url}&blind=1")


def test_export_asks_for_the_depth_unit_and_bounds_keep_their_rows(owner):
    upload = upload_tables(owner, "export", a=LOG_TABLE, b=LOG_TABLE)
    assert "LAS export needs it" in send_action(owner, WellsState.set_depth_bound, 101, "b", "top")
    assert "LAS export needs it" not in send_action(owner, WellsState.set_depth_unit, "feet")
    assert list_top_depths(upload) == pytest.approx([30.48, 30.7848])


def test_table_kind_is_chosen_and_detected_again(owner):
    upload = upload_tables(owner, "files", a=LOG_TABLE, b=LOG_TABLE)
    for kind, expected_count in ("ignore", 1), ("", 2):
        send_action(owner, WellsState.set_table_kind, kind, "b.csv")
        assert len(upload.load_field().wells) == expected_count


def test_blind_prompt_says_that_a_saved_tree_was_trained_on_the_well(owner):
    upload = upload_tables(owner, "model", a=LOG_TABLE, b=LOG_TABLE, c=LOG_TABLE)
    tree = owner.http.get(f"/export/tree?field={upload.key}&side=cart").data
    tree_key = owner.http.post("/upload/tree", data=tree).json["tree"]
    assert "Nothing has been fitted" in send_action(owner, WellsState.set_well_role, "blind", "a")
    assert "This tree was trained on a," in owner.request_page(f"{owner.url}&tree={tree_key}")
