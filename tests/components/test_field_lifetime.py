"""No cache or job of any page keeps an uploaded field that is superseded or deleted."""

import gc

from components.framework.actions import create_action
from components.pages.wells.state import WellsState
from data.models.field import Field
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY


def list_live_revisions(field_key):
    gc.collect()
    fields = (item for item in gc.get_objects() if type(item) is Field)
    return {field.revision for field in fields if field.key == field_key}


def test_only_the_current_revision_stays_in_memory(app):
    owner = PageClient(app, OWNER_KEY)
    table = owner.http.get("/samples/teaching.csv").data
    key = owner.http.post("/upload/wells?name=a.csv", data=table).json["field"]
    for path in "/", *(f"/learn/{number}" for number in range(1, 10)), "/wells":
        owner.request_finished_page(f"{path}?field={key}")
    old_revisions = list_live_revisions(key)

    action = create_action(WellsState.set_facies_colour, "#123456", facies_name="Sand")
    owner.request_finished_page(None, action)
    (revision,) = list_live_revisions(key)
    assert revision not in old_revisions

    owner.request_finished_page(None, create_action(WellsState.delete_field))
    assert list_live_revisions(key) == set()
