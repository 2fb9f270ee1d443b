"""Apply one correction to the overrides of an upload."""

from collections.abc import Mapping
from typing import Literal

from data.readers.overrides import ImportOverrides


def set_curve_type(
    overrides: ImportOverrides, curve_key: str, curve_type: str, source: str | None
) -> ImportOverrides:
    return _set_curve_entry(overrides, "curve_types", curve_key, curve_type, source)


def set_curve_unit(
    overrides: ImportOverrides, curve_key: str, unit: str | None, source: str | None
) -> ImportOverrides:
    if unit is None and source is not None and curve_key in overrides.curve_units:
        unit = ""  # exempts this table from the entry for every file
    return _set_curve_entry(overrides, "curve_units", curve_key, unit, source)


def set_facies_included(
    overrides: ImportOverrides, label: str, *, is_included: bool
) -> ImportOverrides:
    excluded_labels = set(overrides.excluded_facies) - {label}
    names = dict(overrides.facies_names)
    if not is_included:
        excluded_labels.add(label)
    elif names.get(label) == "":  # as release 0.1 stored an exclusion
        del names[label]
    return overrides.model_copy(
        update={"excluded_facies": tuple(sorted(excluded_labels)), "facies_names": names}
    )


def scale_depth_bounds(
    depths: Mapping[str, float], ratios: Mapping[str, float]
) -> dict[str, float]:
    """Multiply each of `depths` by its well's entry in `ratios`, if it has one."""
    return {name: round(depth * ratios.get(name, 1), 6) for name, depth in depths.items()}


def _set_curve_entry(
    overrides: ImportOverrides,
    attribute: Literal["curve_types", "curve_units"],
    curve_key: str,
    value: str | None,
    source: str | None,
) -> ImportOverrides:
    """Set or remove (None) an entry for the table `source`, or for every table if it is None."""
    shared_entries = dict(getattr(overrides, attribute))
    file_attribute = f"file_{attribute}"
    entries_by_source = {
        name: dict(entries) for name, entries in getattr(overrides, file_attribute).items()
    }
    if source is None:
        target = shared_entries
        for entries in entries_by_source.values():
            entries.pop(curve_key, None)
    else:
        target = entries_by_source.setdefault(source, {})
    target.pop(curve_key, None)
    if value is not None:
        target[curve_key] = value
    entries_by_source = {name: entries for name, entries in entries_by_source.items() if entries}
    return overrides.model_copy(
        update={attribute: shared_entries, file_attribute: entries_by_source}
    )
