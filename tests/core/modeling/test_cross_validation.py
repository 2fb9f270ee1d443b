import pytest

from core.modeling.experiment import Experiment
from tests.helpers.small_fields import read_csv_field, read_three_wells


def test_curves_name_each_well_that_has_samples_and_favour_the_smallest_best_depth(tmp_path):
    # Only a depth-2 tree separates the three facies, and "Empty" has no usable row.
    rows = [
        f"{well},{depth},{gr},2.3,{facies}"
        for well in "ABC"
        for depth, (gr, facies) in enumerate([(10, "Sand"), (50, "Silt"), (90, "Shale")])
    ]
    text = "\n".join(["WELL,DEPTH,GR,RHOB,FACIES", "Empty,1,,2.3,Sand", *rows])
    field = read_csv_field(tmp_path, text, well_roles={"C": "validation"})
    curves = Experiment(field, ("GR", "RHOB")).cross_validate_wells()
    assert curves.well_names == ("A", "B", "C")
    assert curves.mean_scores[:3] == pytest.approx([2 / 3, 1, 1])
    assert curves.favoured_depth == 2


@pytest.mark.parametrize(("name", "expected"), [(None, [1, 2, 3, 4, 5]), ("C", [1, 2])])
def test_rows_of_one_validation_well_are_in_order_of_depth(tmp_path, name, expected):
    samples = Experiment(read_three_wells(tmp_path), ("GR", "RHOB")).get_samples("validation")
    well, rows = samples.select_well_rows(name)
    assert (well.name, samples.depths[rows].tolist()) == (name or "B", expected)


def test_well_that_lacks_a_log_has_no_curve(tmp_path):
    curves = Experiment(read_three_wells(tmp_path), ("GR", "RHOB", "NPHI")).cross_validate_wells()
    assert curves.well_names == ("A", "B")
    assert len(curves.scores) == 2
