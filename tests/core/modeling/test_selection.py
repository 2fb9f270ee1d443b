"""Zones, row filters, derived logs and the default pair of logs, on wells scored by hand."""

import json
from dataclasses import replace

import numpy as np
import pytest

from core.modeling.derivation import add_derived_logs, list_bad_hole_filters
from core.modeling.experiment import Experiment
from core.modeling.log_choice import describe_log_choice, find_playable_logs
from core.modeling.metrics import evaluate_model
from core.modeling.saved_trees import (
    deserialize_editable_tree,
    deserialize_model,
    list_input_notes,
    restrict_model,
    serialize_model,
)
from core.modeling.selection import resolve_selection
from data.errors import DataError
from data.models.row_selection import RowFilter
from data.readers.assembly import read_field
from tests.helpers.input_cases import format_las_text
from tests.helpers.paths import FORMATS_DIRECTORY
from tests.helpers.small_fields import HOLE_WELLS, predict_names, read_csv_field


@pytest.fixture
def field(tmp_path):
    return add_derived_logs(read_csv_field(tmp_path, HOLE_WELLS))


def select_rows(field, zones=(), filters=(), **options):
    return resolve_selection(field, zones, map(RowFilter.parse_text, filters), **options)


def grow_model(field, selection, logs=("VSH_GR", "RHOB")):
    return Experiment(field, logs, selection=selection).get_cart_tree(1).model


@pytest.mark.parametrize(
    ("zones", "filters", "expected_depths"),
    [
        (["upper"], [], [1, 2, 3]),
        (["Upper", "Lower"], [], [1, 2, 3, 4, 5]),
        ([], ["gr=40:100"], [2, 3, 4, 5]),
        ([], ["GR=:40"], [1, 2]),
        (["Lower"], ["GR=100:", "DEPTH=:5"], [5]),
        ([], ["DRHO=-0.1:0.1"], [1, 3, 4, 6]),
        ([], ["PHI_D=0.2:"], [1, 2]),
    ],
)
def test_selection_includes_its_bounds_and_not_missing_values(
    field, zones, filters, expected_depths
):
    experiment = Experiment(field, ("GR", "RHOB"), selection=select_rows(field, zones, filters))
    assert experiment.get_samples().depths.tolist() == expected_depths


def test_bad_hole_is_found_in_the_units_of_the_files_and_keeps_unmeasured_rows(field, tmp_path):
    selection = select_rows(field, exclude_bad_hole=True)
    samples = Experiment(field, ("GR", "RHOB"), selection=selection).get_samples()
    assert samples.depths.tolist() == [1, 3, 5, 6]
    assert samples.describe_excluded_rows() == "2 left out: 2 outside the filters"
    for header in "DEPTH,GR,CALI (in),BS (mm),DRHO (kg/m3)", "DEPTH,GR,CALI,BS,DRHO":
        text = f"{header}\n1,20,9.5,215.9,10\n2,30,9,215.9,20\n"
        metric_field = add_derived_logs(read_csv_field(tmp_path, text))
        assert metric_field.wells[0].table["WASHOUT"].tolist() == [1, 0.5]
        assert list_bad_hole_filters(metric_field)[0].high == 100


@pytest.mark.parametrize("text", ["GR", "GR=5", "=1:2", "GR=a:", "GR=1:2:3", "GR=nan:", "GR=9:1"])
def test_invalid_filter_text_is_refused(text):
    with pytest.raises(DataError, match="The filter"):
        RowFilter.parse_text(text)


def test_derived_logs_match_hand_values_and_ignore_held_out_wells(field, tmp_path):
    table = field.get_well("A").table  # its GR has P5 = 25 and P95 = 115
    assert table["VSH_GR"].tolist() == [0, 0.1667, 0.3889, 0.6111, 0.8333, 1]
    assert table["PHI_D"][0] == 0.2
    assert table["ND_SEP"][0] == round(0.2 - (2.71 - 2.32) / 1.71, 4)
    other_field = read_csv_field(tmp_path, HOLE_WELLS.replace("B,4,90", "B,4,900"))
    assert add_derived_logs(other_field).derived_logs == field.derived_logs


def test_a_measured_log_keeps_its_name(tmp_path):
    field = add_derived_logs(read_csv_field(tmp_path, "DEPTH,RHOB,PHI_D\n1,2.3,7\n2,2.4,8\n"))
    assert field.wells[0].table["PHI_D"].tolist() == [7, 8]


def test_saved_model_applies_its_own_constants_and_rows(field, tmp_path):
    model = grow_model(field, select_rows(field, ["Upper", "Lower"], exclude_bad_hole=True))
    example = (FORMATS_DIRECTORY / "tree-2-selection.json").read_text("utf-8")
    assert serialize_model(model) == example
    text = "DEPTH,GR,RHOB,ZONE\n1,30,2.3,Upper\n2,45,2.3,Upper\n3,45,2.3,Other\n"
    other_field = read_csv_field(tmp_path, text)
    reopened = deserialize_model(example, "tree.json", other_field)
    assert predict_names(reopened, other_field.wells[0]) == ["Sand", "Sand", ""]
    restricted = restrict_model(reopened, other_field, select_rows(other_field, [], ["GR=40:"]))
    assert predict_names(restricted, other_field.wells[0]) == ["", "Sand", ""]
    with pytest.raises(DataError, match="cannot predict zone Other"):
        restrict_model(reopened, other_field, select_rows(other_field, ["Other"]))
    with pytest.raises(DataError, match="only for rows with zone Upper or Lower"):
        deserialize_editable_tree(example, "tree.json", field)


def test_a_well_without_zones_is_refused_by_name(field):
    well = field.get_well("B")
    with pytest.raises(DataError, match="B has no ZONE"):
        grow_model(field, select_rows(field, ["Upper"])).predict_well(
            replace(well, table=well.table.drop(columns="ZONE"))
        )


def test_a_facies_that_only_a_blind_well_has_stays_out_of_the_model(tmp_path):
    text = HOLE_WELLS + "C,1,20,2.3,0.2,,,,Upper,Chalk\nC,2,20,2.3,0.2,,,,Upper,Sand\n"
    field = read_csv_field(tmp_path, text, well_roles={"C": "blind"})
    model = grow_model(field, select_rows(field), ("GR", "RHOB"))
    assert "Chalk" not in serialize_model(model)
    validation, blind = (evaluate_model(model, field, role) for role in ("validation", "blind"))
    assert [facies.name for facies in validation.facies] == ["Sand", "Shale"]
    assert validation.confusion_matrix.tolist() == [[2, 0], [0, 2]]
    assert blind.confusion_matrix.tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 0]]


def test_wells_that_a_saved_tree_never_saw_are_not_called_training(field, tmp_path):
    content = serialize_model(grow_model(field, select_rows(field)))
    other_field = read_csv_field(tmp_path, HOLE_WELLS.replace("\nA,", "\nA2,"))
    labels = [
        evaluate_model(deserialize_model(content, "t", item), item, "training").get_role_label()
        for item in (field, other_field)
    ]
    assert labels == ["Training", "Unseen"]


@pytest.mark.parametrize(
    "change", [{"terms": []}, {"name": "GR"}, {"terms": [{"log": "GR", "offset": 0, "divisor": 0}]}]
)
def test_a_damaged_derived_log_is_refused(field, change):
    document = json.loads(serialize_model(grow_model(field, select_rows(field))))
    document["model"]["derived_logs"][0] |= change
    with pytest.raises(DataError, match="damaged"):
        deserialize_model(json.dumps(document), "tree.json", field)


def test_without_rhob_the_best_covered_suggested_pair_is_chosen(tmp_path):
    generator = np.random.default_rng(0)
    lines = ["WELL,DEPTH,X_LOC,ROP,GR,NPHI,DTC,FACIES"]
    for index in range(20):
        x, rop, gr, sonic = generator.uniform(60, 90, 4).round(1)
        neutron, sonic = ("0.2" if index % 2 else ""), (sonic if index else "")
        lines.append(f"{'AB'[index // 10]},{index},{x},{rop},{gr},{neutron},{sonic},{index % 3}")
    field = add_derived_logs(read_csv_field(tmp_path, "\n".join(lines)))
    assert find_playable_logs(field) == ("GR", "DTC")
    assert "no RHOB. GR and DTC are used" in describe_log_choice(field, ("GR", "DTC"))
    assert describe_log_choice(field, ("GR", "NPHI")) == ""


def test_bad_hole_is_found_in_wells_that_differ_in_mnemonic_or_unit(tmp_path):
    hole_curves = {
        "A": (["DRHO.G/CC", "BS.IN"], 0.3, 8.5),
        "B": (["DRHO.K/M3", "BS.MM"], 300, 216),
        "C": (["HDRA.G/C3", "BIT.IN"], 0.3, 8.5),
    }
    paths = [tmp_path / f"{name}.las" for name in hole_curves]
    for path, (curves, correction, bit_size) in zip(paths, hole_curves.values(), strict=True):
        rows = [(1, 9, 0, bit_size), (2, 9, correction, bit_size), (3, 14, 0, bit_size)]
        path.write_text(format_las_text(["DEPT.M", "CALI.IN", *curves], rows, path.stem))
    field, _ = read_field(paths)
    selection = resolve_selection(field, (), (), exclude_bad_hole=True)
    wells = add_derived_logs(field).wells
    masks = [selection.compute_mask(well.table, 3).tolist() for well in wells]
    assert masks == [[True, False, False]] * 3


@pytest.mark.parametrize("other_curves", [["DRHO.K/M3", "BS.IN"], ["DRHO.G/CC", "BS.MM"]])
def test_saved_tree_rejects_a_filtered_log_in_another_unit(tmp_path, other_curves):
    def read_las_field(hole_curves):
        curves = ["DEPT.M", "GR.API", "RHOB.G/CC", "CALI.IN", *hole_curves, "FACIES."]
        rows = [(depth, 20 + 60 * (depth % 2), 2.3, 9, 0, 8.5, depth % 2) for depth in range(10)]
        (path := tmp_path / "a.las").write_text(format_las_text(curves, rows))
        las_field, _ = read_field([path])
        return add_derived_logs(las_field)

    field = read_las_field(["DRHO.G/CC", "BS.IN"])
    model = grow_model(field, select_rows(field, exclude_bad_hole=True))
    content = serialize_model(model)
    reopened = deserialize_model(content, "t.json", read_las_field(["DRHO.G/C3", "BS.INCH"]))
    assert reopened.preprocessing == model.preprocessing
    with pytest.raises(DataError, match=r"needs (DRHO in G/CC|BS in IN), but"):
        deserialize_model(content, "t.json", read_las_field(other_curves))


def test_a_saved_bad_hole_filter_whose_log_is_absent_gets_a_note(field, tmp_path):
    selection = select_rows(field, exclude_bad_hole=True)
    model = Experiment(field, ("GR", "RHOB"), selection=selection).get_cart_tree(1).model
    other_field = read_csv_field(tmp_path, "DEPTH,GR,RHOB\n1,20,2.3\n2,30,2.4\n")
    expected = "These wells have no DRHO, so the tree's filter on it leaves no row out."
    assert expected in list_input_notes(model, other_field)
    assert list_input_notes(model, field) == []
