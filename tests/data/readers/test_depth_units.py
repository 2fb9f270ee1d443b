import pytest

from data.errors import DataError
from data.storage.serialization import deserialize_field, serialize_field
from data.writers.las import format_las
from tests.helpers.input_cases import list_values

METRIC_LOG = "WELL,DEPTH (m),GR\nA,304.8,5\nA,305.1048,6\n"
LONG_LOG = "WELL,DEPTH (m),GR\n" + "".join(f"A,{depth},5\n" for depth in range(100, 1001))


@pytest.mark.parametrize(
    "contents",
    [
        (METRIC_LOG, "WELL,DEPTH,RHOB\nA,1000,2.1\nA,1001,2.2\n"),
        ("WELL,DEPTH,RHOB\nA,1000,2.1\nA,1001,2.2\n", METRIC_LOG),
        ("WELL,DEPTH (ft),GR\nA,1000,5\nA,1001,6\n", "WELL,DEPTH,RHOB\nA,304.8,2.1\nA,305.1,2.2\n"),
        ("WELL,DEPTH,RHOB\nA,1000,2.1\nA,1001,2.2\n", "Zone,Top (m)\nTarn,304\nBeck,305\n"),
    ],
)
def test_file_with_no_unit_takes_the_one_that_overlaps(read_contents, contents):
    field, _ = read_contents(*contents)
    assert (list_values(field, "DEPTH"), field.depth_symbol) == ([304.8, 305.1048], "m")
    assert list_values(field, "RHOB") == [2.1, 2.2]


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        ("WELL,DEPTH,RHOB\nA,500.3,2.1\nA,501.3,2.2\n", "in both metres and feet"),
        ("WELL,DEPTH,RHOB\nA,9000,2.1\nA,9001,2.2\n", "in neither metres nor feet"),
        ("Zone,Top\nTarn,800\nBeck,3200\n", "in both metres and feet"),
    ],
)
def test_unit_is_asked_for_unless_one_fits(read_contents, content, expected_message):
    with pytest.raises(DataError, match=f"{expected_message}.* 100 to 1000 m. Choose"):
        read_contents(LONG_LOG, content)


def test_depth_unit_override_applies_only_where_none_is_stated(read_contents):
    field, _ = read_contents(LONG_LOG, "Zone,Top\nTarn,800\nBeck,3200\n", depth_unit="ft")
    table = field.wells[0].table
    assert table.groupby("ZONE")["DEPTH"].min().to_dict() == {"Tarn": 244, "Beck": 976}


def test_unstated_unit_is_never_called_metres(read_contents):
    rows = "".join(f"A,{depth},5,Sand\n" for depth in range(10))
    field, result = read_contents("WELL,DEPTH,GR,FACIES\n" + rows)
    field = deserialize_field(serialize_field(field))
    (well,) = field.wells
    assert (well.depth_unit, field.depth_symbol) == (None, "")
    assert field.describe_wells("validation") == "A below 7.0"
    assert "from 7.0 down" in result.role_notes[0]
    assert "not stated" in result.note_groups[0].lines[0]
    with pytest.raises(DataError, match="needs a depth unit"):
        format_las(well, well.table, {})
