import pytest

from data.errors import DataError
from data.readers.assembly import assemble_field
from data.readers.files import read_files
from data.readers.overrides import ImportOverrides
from data.readers.well_collection import collect_wells
from tests.helpers.input_cases import read_input_case
from tests.helpers.paths import INPUT_CASES_DIRECTORY


def test_rejected_file_does_not_prevent_importing_the_others():
    file_names = ["las_base.las", "bad_depth_unit_conflict.las", "las_well_leading_zeros.las"]
    paths = [INPUT_CASES_DIRECTORY / name for name in file_names]
    tables = read_files(paths, lambda fraction: None)
    result = assemble_field(collect_wells(tables, ImportOverrides()), ImportOverrides())
    assert [well.name for well in result.field.wells] == ["Tarn Hollow 7", "0070"]
    assert [error.split(":")[0] for error in result.errors] == ["bad_depth_unit_conflict.las"]


def test_two_files_of_one_well_are_joined_by_depth(convert_to_csv):
    text = convert_to_csv("WELL,DEPTH,GR\nA,1,5\nA,2,6\n", "WELL,DEPTH,RHOB\na,2,2.1\na,3,2.2\n")
    assert text.split()[1:] == ["A,1.0,5.0,,,", "A,2.0,6.0,2.1,,", "A,3.0,,2.2,,"]


def test_two_files_of_one_well_are_rejected_if_they_conflict(read_contents):
    with pytest.raises(DataError, match=r"also in file0\.txt, with a different GR at 2 m"):
        read_contents("WELL,MD_m,GR\nA,2,6\n", "WELL,MD_m,GR\nA,2,7\n")


@pytest.mark.parametrize("header", ["Well,Top (ft),Base (ft),Facies", "well,from,to,lith"])
def test_adjacent_intervals_in_feet_label_only_the_samples_inside_them(read_contents, header):
    unlabelled_las = read_input_case("las_feet.las").replace("FACIES.", "OTHER.")
    intervals = f"{header}\ntarn hollow 7,5000,5002,a\ntarn hollow 7,5002,5003,b\n"
    field, _ = read_contents(unlabelled_las, intervals)
    assert list(field.wells[0].table["FACIES"].cat.codes) == [0, 0, 1, *[-1] * 7]
