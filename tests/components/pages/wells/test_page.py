import pytest

from components.framework.actions import create_action
from components.pages.wells.state import DropZoneState, WellsState
from data.storage.uploads import Upload
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY
from tests.helpers.small_fields import THREE_WELLS


@pytest.fixture
def owner(app):
    return PageClient(app, OWNER_KEY)


@pytest.fixture
def upload(owner):
    table = owner.http.get("/samples/teaching.csv").data
    response = owner.http.post("/upload/wells?name=a.csv", data=table).json
    owner.request_finished_page("/wells", create_action(DropZoneState.open_upload, response))
    return Upload(response["field"])


def test_undoing_a_correction_restores_the_stored_field(owner, upload):
    measured = upload.load_field().wells[0].table["GR"]
    for normalise in True, False, True, False:
        owner.request_finished_page(None, create_action(WellsState.set_gr_normalisation, normalise))
        assert upload.load_field().wells[0].table["GR"].equals(measured) != normalise
        exported = owner.http.get(f"/export/las?field={upload.key}").text
        assert ("GR_NORMALISED" in exported) == normalise


def test_an_upload_from_a_newer_release_gets_a_message_and_breaks_no_other_page(owner, upload):
    (upload.directory / "choices.json").write_text('{"version": 99}')
    assert "newer release" in owner.request_page()
    assert all("Teaching field" in owner.request_page(url) for url in ("/?v=1", "/wells", "/class"))


def test_second_validation_well_keeps_the_first(owner, upload):
    owner.request_finished_page(
        None, create_action(WellsState.set_well_role, "validation", "Well B")
    )
    assert [well.name for well in upload.load_field().get_wells("validation")] == [
        "Well B",
        "Well D",
    ]


def test_blind_labels_and_scores_are_sent_only_once_opened(owner):
    url = "/wells?field=teaching&well=Well+D"
    closed_page = owner.request_page(url)
    assert "Open the blind wells" in closed_page
    assert "Blind accuracy" not in closed_page
    assert '"text": "True"' not in closed_page
    open_page = owner.request_page(f"{url}&blind=1")
    assert "Blind accuracy" in open_page
    assert '"text": "True"' in open_page


def test_tree_that_names_one_facies_is_said_not_to_beat_the_baseline(owner):
    assert "does not beat the baseline" not in owner.request_page("/wells?field=teaching")
    assert "does not beat the baseline" in owner.request_page("/wells?field=teaching&pruning=1")


def test_well_without_an_input_is_refused_by_name(owner):
    response = owner.http.post("/upload/wells?name=a.csv", data=THREE_WELLS).json
    page = owner.request_finished_page(f"/wells?field={response['field']}&more=2&well=C")
    assert "C has no NPHI, which the tree needs." in page
    assert "Training accuracy" in page


def test_parameters_that_the_field_lacks_are_reset_so_that_exports_work(owner, upload):
    page = owner.request_finished_page(f"/wells?field={upload.key}&well=Z&blind=1&y=PEF&more=40")
    assert "no well called Z" in page
    assert owner.url == f"/wells?v=1&field={upload.key}&side=cart"


def test_newly_blind_well_starts_closed(owner, upload):
    owner.request_finished_page(None, create_action(WellsState.set_well_role, "blind", "Well A"))
    assert "Blind accuracy" in owner.request_finished_page(f"/wells?field={upload.key}&blind=1")
    set_blind = create_action(WellsState.set_well_role, "blind", "Well B")
    assert "Blind accuracy" not in owner.request_finished_page(None, set_blind)
