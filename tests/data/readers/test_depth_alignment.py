import itertools

import numpy as np
import pytest

from data.errors import DataError
from tests.helpers.input_cases import format_las_text, list_values

DEPTHS = [100 + index / 2 for index in range(8)]
LOG = format_las_text(["DEPT.M", "GR.", "NPHI."], [(depth, 50, 0.2) for depth in DEPTHS])


def test_offset_log_takes_the_nearest_sample_and_leaves_gaps_empty(read_contents):
    rng = np.random.default_rng(0)
    depths = np.round(np.arange(99.93, 103.6, 0.2), 2)
    depths = depths[(depths < 101.2) | (depths > 102.3)]
    values = rng.uniform(2, 3, len(depths)).round(3)
    density = format_las_text(["DEPT.M", "RHOB."], zip(depths, values, strict=True))
    distances = np.abs(depths - np.array(DEPTHS)[:, None])
    expected = [values[row.argmin()] if row.min() <= 0.1 else None for row in distances]
    for contents in itertools.permutations([LOG, density]):
        field, result = read_contents(*contents)
        assert (list_values(field, "DEPTH"), list_values(field, "RHOB")) == (DEPTHS, expected)
        assert any("within 0.1 m: 6 of 8 rows matched" in note for note in result.notes)


def test_point_samples_are_not_spread_over_the_log(read_contents):
    field, _ = read_contents(LOG, "WELL,DEPTH (m),PHIE\nA,100.1,0.1\nA,103.1,0.2\n")
    assert list_values(field, "PHIE") == [0.1, *[None] * 5, 0.2, None]


@pytest.mark.parametrize(
    ("rows", "step", "expected"),
    [
        ([(100.2, 1), (101.5, 2), (102.7, -999.25)], 0, "-11222--"),
        ([(100.2, 1), (101.5, 2), (103, 2)], 0, "-112222-"),
        ([(100.2, 1), (101.5, 2)], 0, "-1122222"),
        ([(100, 1), (101.4, 1), (101.5, 2), (102.9, 2), (103, 3), (103.2, 3)], 0, "1112223-"),
        ([(102.7, -999.25), (101.5, 2), (100.2, 1)], 1, "-11222--"),
        ([(100.1, 1), (100.6, 1), (101.1, 1), (102.6, 2), (103.1, 2), (103.6, 2)], 0, "111--222"),
    ],
)
def test_discrete_log_is_held_if_blocked_and_adds_no_rows(read_contents, rows, step, expected):
    field, _ = read_contents(format_las_text(["DEPT.M", "FACIES."], rows, step=step), LOG)
    assert "".join(code or "-" for code in list_values(field, "FACIES")) == expected


@pytest.mark.parametrize("curve", ["FACIES.", "RHOB."])
def test_no_matching_row_is_an_error_with_both_ranges(read_contents, curve):
    other = format_las_text(["DEPT.M", curve], [(20, 2), (21, 3)], step=0)
    with pytest.raises(DataError, match=r"from 20 to 21 m, and those from 100 to 103\.5 m"):
        read_contents(LOG, other)


def test_runs_of_one_log_are_spliced_in_any_order(read_contents):
    run = format_las_text(["DEPT.M", "GR."], [(200, 7), (201, 8)])
    density = format_las_text(["DEPT.M", "RHOB."], [(200.1, 2.1), (201.1, 2.2)])
    for contents in itertools.permutations([LOG, run, density]):
        field, _ = read_contents(*contents)
        assert list_values(field, "DEPTH") == [*DEPTHS, 200, 201]
        assert list_values(field, "RHOB") == [*[None] * 8, 2.1, 2.2]


def test_overlapping_run_on_an_offset_grid_only_extends_the_log(read_contents):
    run = format_las_text(["DEPT.M", "GR."], [(103.1, 7), (103.6, 8), (104.1, 9)])
    field, result = read_contents(LOG, run)
    assert list_values(field, "GR") == [*[50] * 8, 9]
    assert "GR differs from that of file0.txt in 2 row(s)" in result.note_groups[0].lines[0]


def test_wells_keep_the_order_of_their_files(read_contents):
    field, _ = read_contents("WELL,DEPTH,GR\nB,1,5\n", LOG)
    assert [well.name for well in field.wells] == ["B", "A"]
