import json

import pandas as pd
import pytest

import cart
from core.modeling.experiment import Experiment
from core.modeling.saved_trees import (
    deserialize_editable_tree,
    deserialize_model,
    list_input_notes,
    serialize_model,
)
from data.errors import DataError
from tests.helpers.paths import FORMATS_DIRECTORY
from tests.helpers.small_fields import predict_names, read_csv_field, read_three_wells

EXAMPLE = (FORMATS_DIRECTORY / "tree-2.json").read_text().strip()
UNLABELLED_WELL = "DEPTH,GR,RHOB\n1,50,2.3\n2,70,2.3\n3,110,2.3\n4,130,2.3\n5,150,2.3\n"


def grow_model(field, logs=("GR", "RHOB")):
    return Experiment(field, logs).get_cart_tree(1).model


def test_model_is_written_as_the_version_2_example(tmp_path):
    assert serialize_model(grow_model(read_three_wells(tmp_path, normalise_gr=True))) == EXAMPLE


def test_example_predicts_one_unlabelled_well_with_its_own_reference_and_codes(tmp_path):
    field = read_csv_field(tmp_path, UNLABELLED_WELL)
    model = deserialize_model(EXAMPLE, "tree.json", field)
    assert predict_names(model, field.wells[0]) == ["Sand"] * 2 + ["Shale"] * 3
    assert {facies.name: facies.code for facies in model.classes} == {"Sand": 7, "Shale": 3}
    assert serialize_model(model) == EXAMPLE


def test_cart_opens_version_2():
    samples = pd.DataFrame({"GR": [49, 51], "RHOB": 2.3})
    assert list(cart.from_json(EXAMPLE).predict(samples)) == ["Sand", "Shale"]


@pytest.mark.parametrize(("normalise_gr", "expected"), [(False, "Shale"), (True, "Sand")])
def test_version_1_takes_the_preprocessing_of_the_field(tmp_path, normalise_gr, expected):
    field = read_three_wells(tmp_path, normalise_gr=normalise_gr)
    model = deserialize_model(cart.to_json(cart.from_json(EXAMPLE)), "tree.json", field)
    assert predict_names(model, field.get_well("B"))[1] == expected
    assert list_input_notes(model, field) == []


def test_cutoffs_are_editable_only_with_the_same_preprocessing(tmp_path):
    field = read_three_wells(tmp_path, normalise_gr=True)
    assert deserialize_editable_tree(EXAMPLE, "tree.json", field).n_leaves == 2
    with pytest.raises(DataError, match=r"normalised to P5 14 and P95 106, .* as measured"):
        deserialize_editable_tree(EXAMPLE, "tree.json", read_three_wells(tmp_path))


def test_other_unit_is_refused_and_an_absent_one_is_noted(tmp_path):
    def read_with_heading(heading):
        rows = "A,1,10,-5,Sand\nA,2,90,-50,Shale\nB,1,10,-5,Sand\n"
        return read_csv_field(tmp_path, f"WELL,DEPTH,GR,{heading},FACIES\n{rows}")

    content = serialize_model(grow_model(read_with_heading("SP (mV)"), ("SP", "GR")))
    with pytest.raises(DataError, match=r"needs SP in mV, but .* has it in V"):
        deserialize_model(content, "tree.json", read_with_heading("SP (V)"))
    field = read_with_heading("SP")
    notes = list_input_notes(deserialize_model(content, "tree.json", field), field)
    assert notes == ["These wells give no unit for SP, so it is taken to be mV."]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gr_reference": {"p5": 9, "p95": 1}}, "must be below p95"),
        ({"inputs": [{"name": "GR", "unit": ""}]}, "not the tree's columns"),
        ({"facies": []}, "not the tree's classes"),
        ({"training_wells": 5}, "model.training_wells"),
    ],
)
def test_invalid_model_is_refused_with_its_cause(tmp_path, changes, message):
    document = json.loads(EXAMPLE)
    document["model"] |= changes
    with pytest.raises(DataError, match=f"tree.json: .*{message}"):
        deserialize_model(json.dumps(document), "tree.json", read_three_wells(tmp_path))
