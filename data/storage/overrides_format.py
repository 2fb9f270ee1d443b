"""The "corrections to an upload" format, version 2: `ImportOverrides` as a JSON object.

Version 1 has no "gr_reference". `upload_migration` supplies it.
"""

from pydantic_core import from_json, to_json

from data.readers.overrides import ImportOverrides

FORMAT_VERSION = 2

# The keys and their order are the format: both also determine an upload's stored revision.
_ATTRIBUTES_BY_STORED_KEY = frozendict(
    {
        "title": "title",
        "meanings": "curve_types",
        "units": "curve_units",
        "facies": "facies_names",
        "colours": "facies_colours",
        "roles": "well_roles",
        "tops": "top_depths",
        "bases": "base_depths",
        "normalise_gr": "normalise_gr",
        "gr_reference": "gr_reference",
        "file_curve_types": "file_curve_types",
        "file_curve_units": "file_curve_units",
        "excluded_facies": "excluded_facies",
        "table_kinds": "table_kinds",
        "well_pairs": "well_pairs",
        "depth_unit": "depth_unit",
        "gr_zone": "gr_zone",
        "gr_top": "gr_top",
        "gr_base": "gr_base",
        "gr_key_well": "gr_key_well",
    }
)


def encode_overrides(
    overrides: ImportOverrides, *, exclude_defaults: bool = False
) -> dict[str, object]:
    """Return the values of `overrides` by their stored keys."""
    values = overrides.model_dump(exclude_defaults=exclude_defaults)
    if reference := overrides.gr_reference:
        values["gr_reference"] = {"low": reference.low, "high": reference.high}
    return {
        stored_key: values[attribute]
        for stored_key, attribute in _ATTRIBUTES_BY_STORED_KEY.items()
        if attribute in values
    }


def serialize_overrides(overrides: ImportOverrides) -> bytes:
    """Return `overrides` as UTF-8 JSON."""
    return to_json({"version": FORMAT_VERSION} | encode_overrides(overrides), indent=1)


def deserialize_overrides(content: bytes) -> tuple[ImportOverrides, int]:
    """Return the overrides and format version. Raises `ValueError` if either is invalid."""
    document = from_json(content)
    if not isinstance(document, dict):
        raise ValueError(f"content must be a JSON object, got {type(document).__name__}.")
    if (version := document.pop("version", 1)) not in (1, FORMAT_VERSION):
        raise ValueError(f"content has version {version!r}, expected 1 or {FORMAT_VERSION}.")
    if unknown_keys := [key for key in document if key not in _ATTRIBUTES_BY_STORED_KEY]:
        raise ValueError(f"content has unknown keys {unknown_keys}.")
    values = {_ATTRIBUTES_BY_STORED_KEY[key]: value for key, value in document.items()}
    return ImportOverrides.model_validate(values), version
