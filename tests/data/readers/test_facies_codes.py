import pytest

FORCE_HEADING = "FORCE_2020_LITHOFACIES_LITHOLOGY"


def format_well(name, labels, heading="FACIES"):
    rows = (f"{name},{depth},5,{label}\n" for depth, label in enumerate(labels))
    return f"WELL,MD,GR,{heading}\n" + "".join(rows)


def get_codes(field):
    return {facies.name: facies.code for facies in field.facies}


@pytest.mark.parametrize(
    ("labels", "facies_names", "expected_codes"),
    [
        ("123", {"1": "Sand", "2": "Shale", "3": "Chalk"}, {"Sand": 1, "Shale": 2, "Chalk": 3}),
        ("059", {"9": "Sand", "5": "Sand"}, {"0": 0, "Sand": 5}),
        ("123", {"1": "3", "2": ""}, {"3": 3}),
        ("12", {"1": "2", "2": "1"}, {"1": 1, "2": 2}),
        ("abc", {"a": "z"}, {"z": 1, "b": 2, "c": 3}),
        ("abc", {"a": "c"}, {"b": 2, "c": 3}),
        ("a1", {}, {"1": 1, "a": 2}),
    ],
)
def test_codes_survive_renames_and_merges(read_contents, labels, facies_names, expected_codes):
    field, _ = read_contents(format_well("A", labels), facies_names=facies_names)
    assert get_codes(field) == expected_codes


def test_force_codes_survive_renames_and_merges(read_contents):
    field, _ = read_contents(
        format_well("A", [30000, 65000, 70000, 80000], FORCE_HEADING),
        facies_names={"Sandstone": "Reservoir", "Limestone": "Marl"},
    )
    assert get_codes(field) == {"Reservoir": 30000, "Shale": 65000, "Marl": 80000}


def test_a_label_of_a_held_out_well_changes_no_other_code(read_contents):
    field, _ = read_contents(format_well("A", "bc"), format_well("B", "abc"))
    assert get_codes(field) == {"b": 1, "c": 2, "a": 3}
