"""Save a model, and open one on a field. `cart.from_json` reads the tree in the same file."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from cart import Tree
from cart.lowlevel import decode_document, encode_document, wrap_tree
from core.modeling.derivation import add_derived_logs
from core.modeling.facies_model import FaciesModel, Provenance, describe_inputs
from core.modeling.preprocessing import Preprocessing, create_preprocessing
from core.modeling.samples import select_samples
from data.caching import cache_results
from data.errors import DataError
from data.models.columns import DEPTH, ZONE
from data.models.facies import MAX_FACIES, Facies, create_facies
from data.models.field import Field
from data.models.names import normalise_name
from data.models.normalisation import GrReference
from data.models.quantities import QUANTITIES, create_log
from data.models.row_selection import ALL_ROWS, RowSelection
from data.settings import get_settings
from data.storage.atomic import write_atomically
lazy from core.modeling import model_format

MAX_TREE_BYTES = 200_000_000

_TITLE = "Saved tree"


@dataclass(frozen=True, eq=False)
class _SavedTree:
    """The content of a file, whose hash is `key`. `model` is None in version 1."""

    key: str
    tree: Tree
    model: FaciesModel | None


def serialize_model(model: FaciesModel) -> str:
    return encode_document(wrap_tree(model.tree), model_format.encode_metadata(model))


def deserialize_model(content: str | bytes, file_name: str, field: Field) -> FaciesModel:
    """Return the model in `content`, for the wells of `field`. `file_name` is for error messages.

    Raises DataError if the content is invalid, or `field` lacks an input or has another unit.
    """
    return _open_on_field(_parse_saved_tree(content, file_name), field)


def deserialize_editable_tree(
    content: str | bytes, file_name: str, field: Field, selection: RowSelection = ALL_ROWS
) -> Tree:
    """Return a saved tree whose thresholds mean the same on `selection` in `field`."""
    model = deserialize_model(content, file_name, field)
    difference = describe_input_difference(model, field)
    if not difference and model.selection and model.selection != selection:
        difference = _describe_selection(model)
    if difference:
        raise DataError(
            f"{file_name}: {difference} Its cutoffs would mean something else here. Open it on "
            "the Wells page, which applies the tree's own preprocessing."
        )
    return model.tree


def _describe_gr_reference(reference: GrReference | None) -> str:
    if reference is None:
        return "as measured"
    scope = f" within {reference.rows.describe_rows()}" if reference.rows else ""
    return f"normalised to P5 {reference.low:g} and P95 {reference.high:g}{scope}"


def _describe_selection(model: FaciesModel) -> str:
    return f"The tree is only for rows with {model.selection.describe_rows()}."


def describe_input_difference(model: FaciesModel, field: Field) -> str:
    """Return a sentence on how `model` and `field` preprocess a log, or "" if they agree."""
    expected = create_preprocessing(add_derived_logs(field), model.logs, model.selection)
    if model.gr_reference != expected.gr_reference:
        return (
            f"The tree reads GR {_describe_gr_reference(model.gr_reference)}, whereas the field "
            f"has it {_describe_gr_reference(field.gr_reference)}."
        )
    derived_logs = model.preprocessing.derived_logs
    if names := [item.name for item in derived_logs if item not in expected.derived_logs]:
        return f"The tree computes {' and '.join(names)} with its own constants, not the field's."
    return ""


def restrict_model(model: FaciesModel, field: Field, selection: RowSelection) -> FaciesModel:
    """Return `model` for those of its rows that are also in `selection`."""
    if not selection:
        return model
    own_zones = model.selection.zones
    if other_zones := [zone for zone in selection.zones if own_zones and zone not in own_zones]:
        raise DataError(f"{_describe_selection(model)} It cannot predict zone {other_zones[0]}.")
    filters = tuple(dict.fromkeys([*model.selection.filters, *selection.filters]))
    own_logs = {*model.logs, *model.selection.list_columns()}
    new_filters = tuple(item for item in selection.filters if item.log not in own_logs)
    added = create_preprocessing(add_derived_logs(field), (), RowSelection(filters=new_filters))
    reads_gr = "GR" in model.preprocessing.list_source_columns(model.logs)
    preprocessing = Preprocessing(
        model.gr_reference if reads_gr else added.gr_reference,
        (*model.preprocessing.derived_logs, *added.derived_logs),
        RowSelection(selection.zones or own_zones, filters),
        tuple(dict(added.source_units + model.preprocessing.source_units).items()),
    )
    return replace(model, preprocessing=preprocessing, cache_key=(model.cache_key, selection))


def list_input_notes(model: FaciesModel, field: Field) -> list[str]:
    """Return a sentence for each input that `model` does not simply take as `field` has it."""
    field = add_derived_logs(field)
    notes = [difference] if (difference := describe_input_difference(model, field)) else []
    for expected, actual in zip(model.inputs, describe_inputs(model.tree, field), strict=True):
        if bool(expected.unit) != bool(actual.unit):
            source = "These wells give" if expected.unit else "The tree gives"
            unit = expected.unit or actual.unit
            notes.append(f"{source} no unit for {expected.name}, so it is taken to be {unit}.")
    log_names = {log.name for log in field.logs}
    notes += [
        f"These wells have no {item.log}, so the tree's filter on it leaves no row out."
        for item in model.selection.filters
        if item.keeps_missing and item.log not in log_names
    ]
    return notes


def _parse_saved_tree(content: str | bytes, file_name: str) -> _SavedTree:
    try:
        estimator, metadata = decode_document(content)
    except ValueError as error:
        raise DataError(f"{file_name}: {error}") from error
    tree = estimator.tree_
    if tree.classes is None or len(tree.classes) > MAX_FACIES:
        raise DataError(
            f"{file_name}: this tree does not name facies, of which there may be {MAX_FACIES}."
        )
    encoded = content.encode(errors="replace") if isinstance(content, str) else content
    key = hashlib.blake2s(encoded, digest_size=8).hexdigest()
    if metadata is None:
        return _SavedTree(key, tree, None)
    try:
        return _SavedTree(key, tree, model_format.decode_metadata(metadata, tree, _TITLE, key))
    except ValueError as error:
        cause = str(error)
        if isinstance(error, ValidationError):
            details = error.errors()[0]
            cause = f"model.{'.'.join(map(str, details['loc']))}: {details['msg']}"
        raise DataError(f"{file_name}: The saved tree is damaged: {cause}.") from error


def _open_on_field(saved: _SavedTree, field: Field) -> FaciesModel:
    measured_field, field = field, add_derived_logs(field)
    try:
        if saved.model:
            _validate_source_logs(saved.model, field)
        field_inputs = describe_inputs(saved.tree, field)
    except DataError as error:
        names = [well.name for well in field.wells]
        wells = " or ".join(names) if len(names) < 3 else f"any of the {len(names)} wells"
        raise DataError(f"The tree cannot predict {wells}. {error}") from error
    cache_key = saved.key, measured_field
    if (model := saved.model) is None:  # version 1 takes the units and preprocessing of the field
        classes = _create_classes(saved.tree, field)
        provenance = Provenance((), None, _find_baseline_facies(saved.tree, field))
        preprocessing = create_preprocessing(field, [item.name for item in field_inputs])
        return FaciesModel(
            saved.tree, field_inputs, preprocessing, classes, provenance, _TITLE, cache_key
        )
    for expected, actual in zip(model.inputs, field_inputs, strict=True):
        if expected.name == "GR" and model.gr_reference:
            continue  # normalisation removes the unit
        unit = create_log("GR").unit if actual.name == "GR" and field.gr_reference else actual.unit
        _validate_unit(expected.name, expected.unit, unit, field)
    field_units = {log.name: log.unit for log in field.logs}
    for name, expected_unit in model.preprocessing.source_units:
        _validate_unit(name, expected_unit, field_units.get(name, ""), field)
    return replace(model, classes=_restyle_classes(model.classes, field), cache_key=cache_key)


def _validate_unit(log_name: str, expected: str, actual: str, field: Field) -> None:
    """Raise DataError if both units are stated, and are not spellings of one unit."""
    if not expected or not actual or normalise_name(expected) == normalise_name(actual):
        return
    for quantity in QUANTITIES.values():
        if (unit := quantity.find_unit(expected)) and unit == quantity.find_unit(actual):
            return
    raise DataError(
        f"The tree needs {log_name} in {expected}, but {field.title} has it in {actual}. Convert "
        "that log, or grow a tree on these wells."
    )


def _validate_source_logs(model: FaciesModel, field: Field) -> None:
    """Raise DataError unless `field` has, as measured, each log that `model` cannot do without."""
    derived_names = {item.name for item in field.derived_logs}
    for name in model.preprocessing.list_source_columns(model.logs, required_only=True):
        if name in derived_names:
            raise DataError(f"{field.title} has no measured log called {name}.")
        if name not in (DEPTH, ZONE):
            field.get_log(name)


def _restyle_classes(classes: tuple[Facies, ...], field: Field) -> tuple[Facies, ...]:
    """Give a facies that `field` also has its style there, so that it has one. Codes are kept."""
    styles = {facies.name: facies for facies in field.facies}
    return tuple(replace(styles.get(facies.name, facies), code=facies.code) for facies in classes)


def _create_classes(tree: Tree, field: Field) -> tuple[Facies, ...]:
    """Return the facies of `field` for each class of `tree`, or a new one with an unused code."""
    assert tree.classes is not None
    class_names = [str(label) for label in tree.classes]
    codes = {facies.name: facies.code for facies in field.facies}
    palette = create_facies(dict.fromkeys([*codes, *class_names]), codes=codes)
    facies_by_name = {facies.name: facies for facies in (*palette, *field.facies)}
    return tuple(facies_by_name[name] for name in class_names)


def _find_baseline_facies(tree: Tree, field: Field) -> str:
    """Return the commonest training facies of `field` or, if it has none, that of `tree`."""
    logs = tuple(feature.name for feature in tree.features)
    try:
        return select_samples(field, logs, "training").commonest_facies.name
    except DataError:
        return str(tree.prediction[0])


def _read_saved_tree(path: Path) -> _SavedTree:
    try:
        if path.stat().st_size > MAX_TREE_BYTES:
            raise DataError(
                f"{path.name}: a saved tree may be {MAX_TREE_BYTES // 10**6} MB at most."
            )
        return _parse_saved_tree(path.read_bytes(), path.name)
    except OSError as error:
        raise DataError(
            f"{path.name}: the saved tree cannot be opened ({error.strerror})."
        ) from error


# A stored file is named after its hash, so its content never changes.
_read_stored_tree = cache_results(2)(_read_saved_tree)


def read_model_file(path: Path, field: Field) -> FaciesModel:
    """Return `deserialize_model` for the content of `path`."""
    return _open_on_field(_read_saved_tree(path), field)


def _get_stored_tree_path(key: str) -> Path:
    return get_settings().home_directory / "trees" / f"{key}.json"


def store_tree(content: bytes, file_name: str) -> str:
    """Validate and store a tree that the owner has uploaded. Return its key, for URLs."""
    key = _parse_saved_tree(content, file_name).key
    write_atomically(_get_stored_tree_path(key), content)
    return key


def load_stored_model(key: str, field: Field) -> FaciesModel:
    return _open_on_field(_read_stored_tree(_get_stored_tree_path(key)), field)
