import numpy as np
import pytest

from core.modeling.point_groups import compute_bin_edges, group_samples, group_values
from core.modeling.samples import select_samples
from tests.helpers.small_fields import read_csv_field

TABLE = """WELL,DEPTH,GR,RHOB,DTC,ZONE,FACIES
A,1,20,2.3,60,Upper,Sand
A,2,40,2.3,,Upper,Sand
A,3,60,2.4,75,Lower,
A,4,80,2.4,80,Lower,Shale
A,5,90,2.5,120,,Shale
B,1,30,2.3,DTC_OF_B,Deep,Sand
B,2,95,2.5,100,Lower,Shale
"""


def read_group_names(directory, column, role="training", validation_dtc=70):
    text = TABLE.replace("DTC_OF_B", str(validation_dtc))
    field = read_csv_field(directory, text, well_roles={"A": "training", "B": "validation"})
    styles, indices = group_samples(select_samples(field, ("GR", "RHOB"), role), column)
    assert len(styles) == len(set(indices)), "a group with no sample would reveal another well"
    return [styles[index].name for index in indices]


@pytest.mark.parametrize(
    ("column", "role", "expected"),
    [
        ("WELL", "training", ["A"] * 4),
        ("WELL", "validation", ["B"] * 2),
        ("ZONE", "training", ["Upper", "Upper", "Lower", "No zone"]),
        ("DTC", "training", ["≤ 70", "No DTC", "70 to 80", "> 110"]),
    ],
)
def test_each_sample_gets_the_group_of_its_own_row(tmp_path, column, role, expected):
    assert read_group_names(tmp_path, column, role) == expected


def test_a_held_out_well_does_not_move_the_bin_edges(tmp_path):
    expected = read_group_names(tmp_path, "DTC")
    assert read_group_names(tmp_path, "DTC", validation_dtc=190) == expected


def test_a_zone_keeps_its_style_whichever_others_occur(tmp_path):
    field = read_csv_field(tmp_path, TABLE.replace("DTC_OF_B", "70"))
    all_styles, _ = group_values(field, "ZONE", np.arange(3.0))
    assert group_values(field, "ZONE", np.array([2.0]))[0] == all_styles[2:]
    assert len({style.colour for style in all_styles}) == 3


@pytest.mark.parametrize(
    ("values", "is_logarithmic", "expected"),
    [
        (np.linspace(0, 120, 101), False, (20, 40, 60, 80, 100)),
        (np.linspace(-0.3, 0.3, 101), False, (-0.2, -0.1, 0, 0.1, 0.2)),
        (np.geomspace(0.5, 1000, 101), True, (1, 3, 10, 30, 100, 300)),
        (np.full(3, 8.5), False, (8.5,)),
        (np.full(3, np.nan), False, ()),
        (np.array([0.0, -1.0]), True, ()),
    ],
)
def test_bin_edges_are_round_numbers(values, is_logarithmic, expected):
    assert compute_bin_edges(values, is_logarithmic=is_logarithmic) == expected


def test_twelve_wells_have_distinct_colours(tmp_path):
    rows = [f"W{index},{depth},50,2.3,Sand" for index in range(12) for depth in (1, 2)]
    field = read_csv_field(tmp_path, "\n".join(["WELL,DEPTH,GR,RHOB,FACIES", *rows]))
    styles, _ = group_values(field, "WELL", np.arange(12))
    assert len({style.colour for style in styles}) == 12
