"""Format "corrections to an upload", versions 1 (written by release 0.1.0) and 2."""

import pytest

from data.models.normalisation import GrReference
from data.readers.overrides import ImportOverrides
from data.storage.overrides_format import deserialize_overrides, serialize_overrides
from tests.helpers.paths import FORMATS_DIRECTORY

EXAMPLES = {
    "upload-corrections-1.json": ImportOverrides(
        title="Blåbær",
        curve_types={"SP (mV)": "ignore"},
        curve_units={"DEPTH": "feet"},
        facies_names={"Marl": "Limestone", "Tuff": ""},
        facies_colours={"Coal": "#112233"},
        well_roles={"Well B": "validation"},
        top_depths={"Well A": 1500},
        base_depths={"Well A": 1900.25},
        normalise_gr=True,
    ),
    "upload-1/choices.json": ImportOverrides(
        title="Synthetic example",
        facies_names={"Marl": "Limestone"},
        facies_colours={"Coal": "#112233"},
        well_roles={"Well B": "validation", "Well D": "blind"},
    ),
}
CURRENT_EXAMPLE = "upload-corrections-2.json"
EXAMPLES[CURRENT_EXAMPLE] = EXAMPLES["upload-corrections-1.json"].model_copy(
    update={
        "file_curve_types": {"a.las": {"GR_2 (GAPI)": "GR"}},
        "file_curve_units": {"b.csv": {"DEPTH": "metres"}},
        "excluded_facies": ("Marl",),
        "gr_reference": GrReference(20.125, 130.5),
        "table_kinds": {"picks.csv": "tops"},
        "well_pairs": {"A-1": "Well A"},
        "depth_unit": "feet",
        "gr_zone": "Upper",
        "gr_top": 1500.0,
        "gr_base": 1600.5,
        "gr_key_well": "Well A",
    }
)


def test_serialize_overrides_writes_the_example():
    expected = (FORMATS_DIRECTORY / CURRENT_EXAMPLE).read_text("utf-8")
    assert serialize_overrides(EXAMPLES[CURRENT_EXAMPLE]).decode() == expected


@pytest.mark.parametrize("file_name", EXAMPLES)
def test_deserialize_overrides_reads_the_example(file_name):
    content = (FORMATS_DIRECTORY / file_name).read_bytes()
    expected_version = 2 if file_name == CURRENT_EXAMPLE else 1
    assert deserialize_overrides(content) == (EXAMPLES[file_name], expected_version)


def test_examples_cover_every_override():
    set_attributes = set().union(*(example.model_fields_set for example in EXAMPLES.values()))
    assert set_attributes == set(ImportOverrides.model_fields)


def test_absent_keys_take_their_defaults():
    assert deserialize_overrides(b"{}") == (ImportOverrides(), 1)


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        (b'{"version": 3}', "version 3, expected 1 or 2"),
        (b'{"curve_types": {}}', "unknown keys .'curve_types'."),
        (b'{"roles": {"A": "test"}}', "well_roles"),
        (b'{"tops": {"A": NaN}}', "finite"),
        (b"[]", "JSON object, got list"),
        (b'{"title"', "EOF"),
    ],
)
def test_invalid_content_is_rejected(content, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        deserialize_overrides(content)
