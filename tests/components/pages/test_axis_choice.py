import io

import pandas as pd
import pytest

from components.framework.actions import create_action
from components.pages.classroom.creation_state import CreationState
from components.pages.wells.state import DropZoneState, WellsState
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY

PAGES = [("/wells", WellsState.set_axis_log), ("/class", CreationState.set_axis_log)]


@pytest.fixture
def owner(app):
    return PageClient(app, OWNER_KEY)


@pytest.fixture
def field_key(owner):
    """An uploaded field in which only one well has NPHI."""
    table = pd.read_csv(io.BytesIO(owner.http.get("/samples/teaching.csv").data))
    well_column, nphi_column = table.columns[0], table.filter(like="NPHI").columns[0]
    table.loc[table[well_column] != "Well A", nphi_column] = None
    response = owner.http.post("/upload/wells?name=a.csv", data=table.to_csv(index=False)).json
    owner.request_finished_page("/wells", create_action(DropZoneState.open_upload, response))
    return response["field"]


@pytest.mark.parametrize(("path", "handler"), PAGES)
def test_a_log_without_rows_is_refused_and_changes_nothing(owner, field_key, path, handler):
    owner.request_finished_page(f"{path}?field={field_key}&x=RHOB&y=GR")
    url = owner.url
    text = owner.send_actions(create_action(handler, "NPHI", "y"))
    assert "NPHI cannot be used on the Y axis. No row of Well" in text
    assert owner.url == url


@pytest.mark.parametrize(("path", "handler"), PAGES)
def test_the_log_of_the_other_axis_swaps_the_axes(owner, path, handler):
    owner.request_page(f"{path}?field=teaching", create_action(handler, "RHOB", "x"))
    assert "x=RHOB&y=GR" in owner.url
