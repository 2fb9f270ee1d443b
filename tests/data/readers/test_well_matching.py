import pytest

from data.errors import DataError
from data.readers.import_report import UnmatchedWell
from data.readers.well_matching import match_file_name, match_well_names
from tests.helpers.input_cases import list_values

LOGS = "WELL,DEPTH (m),GR\n99/1-7,1,5\n99/1-7,2,5\n99/1-8 S,1,5\n99/1-8 S,2,5\n"


@pytest.mark.parametrize(
    ("names", "well_names", "expected"),
    [
        (["15_9-f-1a"], ["15/9-F-1", "15/9-F-1 A"], [1]),
        (["NO 15/9-19", "15-9-20"], ["NO_15/9-20", "15/9-19"], [1, 0]),
        (["L07-01"], ["L7-1"], [0]),
        (["15067200480000"], ["15-067-20048", "15-067-20048-01"], [0]),
        (["1/12-3"], ["11/2-3"], [None]),
        (["15/9-19"], ["15/9-19 A"], [None]),
        (["7"], ["007"], [None]),
        (["UK 2/1-3"], ["NO 2/1-3"], [None]),
        (["2/1-3"], ["NO 2/1-3", "UK 2/1-3"], [None]),
        (["NO 2/1-3", "UK 2/1-3"], ["2/1-3"], [None, None]),
        (["2/1-3", "UK 2/1-3"], ["2/1-3"], [0, None]),
    ],
)
def test_name_matches_only_where_one_well_can_be_meant(names, well_names, expected):
    indices = match_well_names(names, [[name] for name in well_names])
    assert [indices.get(name) for name in names] == expected


@pytest.mark.parametrize(
    ("stem", "expected"), [("15_9_19_SR_TOPS", 1), ("tops 15_9-19", 0), ("15_9-19 A tops", None)]
)
def test_file_name_selects_the_well_that_it_contains(stem, expected):
    assert match_file_name(stem, [["15/9-19"], ["15/9-19 SR"]]) == expected


def test_unmatched_name_is_reported_and_can_be_paired(read_contents):
    tops = "Well,Zone,Top\n99_1_7,Tarn,1\n99/1-8,Beck,1\n"
    field, result = read_contents(LOGS, tops)
    assert list_values(field, "ZONE", 1) == [None, None]
    assert result.unmatched_wells == (UnmatchedWell("99/1-8", "file1.txt", ("99/1-8 S",)),)
    field, result = read_contents(LOGS, tops, well_pairs={"99/1-8": "99/1-8 S", "99_1_7": ""})
    assert [list_values(field, "ZONE", index) for index in (0, 1)] == [[None] * 2, ["Beck"] * 2]
    assert not result.unmatched_wells


def test_log_files_join_by_spelling_or_by_pairing(read_contents):
    density = "WELL,DEPTH (m),RHOB\nNO 99_1-7,1,2.1\nOther,2,2.2\n"
    field, _ = read_contents(LOGS, density, well_pairs={"other": "99/1-8 S"})
    assert [well.name for well in field.wells] == ["99/1-7", "99/1-8 S"]
    assert [list_values(field, "RHOB", index) for index in (0, 1)] == [[2.1, None], [None, 2.2]]


def test_tops_match_by_identifier_and_may_list_more_wells_than_a_field_holds(read_contents):
    other_rows = "".join(f"W{index},X{index},Beck,1\n" for index in range(900))
    field, result = read_contents(LOGS, f"Well,UWI,Zone,Top\n{other_rows}Hollow,99/1-7,Tarn,2\n")
    assert list_values(field, "ZONE") == [None, "Tarn"]
    assert len(result.unmatched_wells) == 900


def test_table_for_other_wells_is_rejected_with_both_names(read_contents):
    with pytest.raises(DataError, match="it is for B, but the logs are of 99/1-7, 99/1-8 S"):
        read_contents(LOGS, "Well,Zone,Top\nB,Tarn,1\n")
