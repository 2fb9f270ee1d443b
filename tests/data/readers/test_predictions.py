import pytest

from data.readers.assembly import read_field
from data.readers.overrides import ImportOverrides

LOGS = "WELL,MD,GR\nA,1,10\nA,2,90\n"
PREDICTIONS = {
    "a.csv": "WELL,DEPTH,GR,FACIES_PREDICTED\nA,1,10,Sand\nA,2,90,Shale\n",
    "a.las": (
        "~V\nVERS. 2.0 :\n~W\nWELL. A :\n~C\nDEPT.m :\nGR.API :\nFACIES_PREDICTED. :\n"
        "~Other\nFACIES_PREDICTED 1 = Sand\nFACIES_PREDICTED 2 = Shale\n~A\n1 10 1\n2 90 2\n"
    ),
    "beds.csv": "WELL,TOP_M,BASE_M,FACIES,PREDICTED_CODE\nA,1,2,Sand,1\nA,2,3,Shale,2\n",
    "A zones.csv": "WELL,TOP_M,BASE_M,FACIES\nA,1,2,Sand\nA,2,3,Shale\n",
}


def write_files(directory, name, content):
    (directory / "logs.csv").write_text(LOGS)
    (directory / name).write_text(content)
    return [directory / "logs.csv", directory / name]


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_prediction_is_a_label_only_if_chosen(tmp_path, name):
    paths = write_files(tmp_path, name, PREDICTIONS[name])
    field, result = read_field(paths)
    assert not field.wells[0].is_labelled
    assert [log.name for log in field.logs] == ["GR"]
    assert any("FACIES_PREDICTED is a prediction" in note for note in result.notes)

    field, _ = read_field(paths, ImportOverrides(curve_types={"FACIES_PREDICTED": "FACIES"}))
    assert list(field.wells[0].table["FACIES"]) == ["Sand", "Shale"]


def test_a_users_intervals_with_the_same_headings_are_labels(tmp_path):
    field, _ = read_field(write_files(tmp_path, "core.csv", PREDICTIONS["A zones.csv"]))
    assert list(field.wells[0].table["FACIES"]) == ["Sand", "Shale"]
