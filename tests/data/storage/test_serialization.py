"""Format "stored field", versions 1 (written by release 0.1.0) and 2."""

import io
import json
from dataclasses import astuple, replace

import numpy as np
import pandas as pd
import pytest

from data.errors import DataError
from data.models.facies import Facies
from data.models.field import Field, Well
from data.models.normalisation import GrReference
from data.models.quantities import DEPTH_QUANTITY, create_log
from data.storage.serialization import deserialize_field, serialize_field
from tests.helpers.paths import FORMATS_DIRECTORY

VERSION_1_CONTENT = (FORMATS_DIRECTORY / "stored-field-1.npz").read_bytes()
EXAMPLE_CONTENT = (FORMATS_DIRECTORY / "stored-field-2.npz").read_bytes()


def create_table(*rows):
    table = pd.DataFrame(rows, columns=["DEPTH", "GR", "SP", "ZONE", "FACIES"])
    return table.assign(
        ZONE=pd.Categorical(table["ZONE"], ["Draupne", "Heather"]),
        FACIES=pd.Categorical(table["FACIES"], ["Sand", "Skifer"]),
    )


def create_version_1_field():
    first_table = create_table(
        (1000.0, 40.25, -20.0, "Draupne", "Sand"),
        (1000.5, np.nan, -5.5, "Draupne", None),
        (1001.0, 120.0, 0.0, "Heather", "Skifer"),
    )
    return Field(
        key="own-00000002",
        title="Example",
        wells=(
            Well("Blåbær 1", "training", first_table, holdout_depth=1000.5),
            Well("007", "blind", create_table((2000.0, 55.0, np.nan, None, "Sand"))),
        ),
        logs=(create_log("GR", "normalised API"), create_log("SP", "mV")),
        facies=(Facies("Sand", "#F0E442", "circle", 1), Facies("Skifer", "#112233", "square", 2)),
        credit="Synthetic values.",
        revision="0123456789ab",
        gr_reference=GrReference(44.2375, 116.0125),  # the P5 and P95 of the first well
    )


def create_example_field():
    field = create_version_1_field()
    first_well = replace(
        field.wells[0],
        uwi="1/2-3",
        depth_unit=DEPTH_QUANTITY.find_unit("ft"),
        source_depths=pd.Series([3280.84, 3282.48, 3284.12]),
        measured_gr=pd.Series([30.0, np.nan, 90.0]),
    )
    facies = (replace(field.facies[0], code=30), replace(field.facies[1], code=0))
    return replace(field, wells=(first_well, field.wells[1]), facies=facies)


def load_arrays(content):
    with np.load(io.BytesIO(content)) as archive:
        return dict(archive)


def test_serialize_field_writes_the_arrays_of_the_example():
    # The arrays are compared, because the headers of a zip file depend on the platform.
    actual = load_arrays(serialize_field(create_example_field()))
    expected = load_arrays(EXAMPLE_CONTENT)
    assert list(actual) == list(expected)
    assert actual["about"].tobytes() == expected["about"].tobytes()
    for name, expected_array in expected.items():
        np.testing.assert_array_equal(actual[name], expected_array, strict=True)


@pytest.mark.parametrize(
    ("content", "expected"),
    [(VERSION_1_CONTENT, create_version_1_field()), (EXAMPLE_CONTENT, create_example_field())],
    ids=["1", "2"],
)
def test_deserialize_field_reads_every_value_of_the_example(content, expected):
    actual = deserialize_field(content)
    for attribute in "key", "title", "logs", "facies", "credit", "revision":
        assert getattr(actual, attribute) == getattr(expected, attribute)
    actual_values, expected_values = astuple(actual.gr_reference), astuple(expected.gr_reference)
    assert actual_values[:2] == pytest.approx(expected_values[:2])
    assert actual_values[2:] == expected_values[2:]
    for actual_well, expected_well in zip(actual.wells, expected.wells, strict=True):
        for attribute in "name", "role", "holdout_depth", "uwi", "depth_unit":
            assert getattr(actual_well, attribute) == getattr(expected_well, attribute)
        pd.testing.assert_frame_equal(actual_well.table, expected_well.table)
        pd.testing.assert_frame_equal(actual_well.measured_table, expected_well.measured_table)
        assert list(actual_well.get_source_depths()) == list(expected_well.get_source_depths())


def test_later_version_is_rejected():
    arrays = load_arrays(EXAMPLE_CONTENT)
    metadata = json.loads(arrays["about"].tobytes()) | {"version": 3}
    arrays["about"] = np.frombuffer(json.dumps(metadata).encode(), np.uint8)
    content = io.BytesIO()
    np.savez(content, **arrays)
    with pytest.raises(DataError, match="newer release"):
        deserialize_field(content.getvalue())


@pytest.mark.parametrize("byte_count", [0, 100])
def test_truncated_content_is_rejected(byte_count):
    with pytest.raises(DataError, match="damaged"):
        deserialize_field(EXAMPLE_CONTENT[:byte_count])
