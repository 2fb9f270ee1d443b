"""Upload routes. They bypass the callback, which would carry a file as base64 in JSON."""

import json

from flask import Blueprint, Response, abort, jsonify, request

from components.server.authentication import is_owner
from core.classroom.models import MAX_STUDENTS
from core.modeling.saved_trees import MAX_TREE_BYTES, store_tree
from data.errors import DataError
from data.readers.limits import MAX_BYTES
from data.storage.uploads import Upload, create_upload
lazy from data.readers.roster import MAX_ROSTER_BYTES, read_roster

# The browser sends the response in an action, which must fit MAX_ACTION_BYTES in transport.js.
MAX_ROSTER_JSON_BYTES = 39_900
_MAX_NOTE_COUNT = 5

blueprint = Blueprint("uploads", __name__, url_prefix="/upload")


@blueprint.before_request
def require_owner() -> None:
    if not is_owner():
        abort(403, "Uploading needs the owner's link, which `cutoffs` prints when it starts.")


def _accept_file(max_bytes: int) -> tuple[str, int]:
    """Return the name and size of the file in the request's body, and allow it to be read."""
    file_name, byte_count = request.args.get("name", "file"), request.content_length or 0
    if byte_count > max_bytes:
        raise DataError(
            f"{file_name}: it is {byte_count / 1e6:,.0f} MB, and the limit is "
            f"{max_bytes / 1e6:.0f} MB."
        )
    request.max_content_length = byte_count
    return file_name, byte_count


@blueprint.post("/wells")
def receive_well_file() -> Response:
    file_name, byte_count = _accept_file(MAX_BYTES)
    field_key = request.args.get("field")
    upload = Upload(field_key) if field_key else create_upload()
    upload.add_file(file_name, request.stream, byte_count)
    return jsonify(field=upload.key)


@blueprint.post("/tree")
def receive_tree_file() -> Response:
    file_name, _ = _accept_file(MAX_TREE_BYTES)
    return jsonify(tree=store_tree(request.get_data(), file_name))


@blueprint.post("/roster")
def receive_roster_file() -> Response:
    """Return the students in the file, which the page then sends with its `add_roster` action."""
    file_name, _ = _accept_file(MAX_ROSTER_BYTES)
    entries, notes = read_roster(request.get_data(), file_name)
    if len(entries) > MAX_STUDENTS:
        raise DataError(
            f"{file_name}: it lists {len(entries):,} students; the limit is {MAX_STUDENTS}."
        )
    if len(notes) > _MAX_NOTE_COUNT:
        notes = (
            *notes[:_MAX_NOTE_COUNT],
            f"Other skipped lines: {len(notes) - _MAX_NOTE_COUNT:,}.",
        )
    roster = {"entries": entries, "notes": notes}
    text = json.dumps(roster, ensure_ascii=False, separators=(",", ":"))
    if len(text.encode()) > MAX_ROSTER_JSON_BYTES:
        raise DataError(f"{file_name}: its IDs and names are too long. Add it in two halves.")
    return jsonify(roster)
