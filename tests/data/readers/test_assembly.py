import pytest

from tests.helpers.input_cases import BASE_LAS


def test_facies_spellings_merge_and_well_names_stay_text(read_contents):
    field, _ = read_contents(
        "well,md,gr,facies\n007,1,5,SAND \n007,2,6,Sand\n7,1,5, Sand\nNA,1,5,1.0\n"
    )
    assert [well.name for well in field.wells] == ["007", "7", "NA"]
    assert [facies.name for facies in field.facies] == ["1", "Sand"]


def test_overrides_are_applied(read_contents):
    rows = "".join(f"A,{index},{index},1,{'abc'[index % 3]}\n" for index in range(9))
    field, _ = read_contents(
        "WELL,Z,NATURAL,GR,ROCK\n" + rows,
        curve_types={"Z": "DEPTH", "NATURAL": "GR", "ROCK": "FACIES"},
        curve_units={"Z": "feet"},
        facies_names={"b": "a", "c": ""},
        facies_colours={"a": "#123456"},
        top_depths={"A": 0.5},
    )
    table = field.wells[0].table
    assert list(table["GR"]) == list(range(2, 9))
    assert table["DEPTH"].iloc[0] == 0.6096
    assert list(table["FACIES"].cat.codes) == [-1, 0, 0, -1, 0, 0, -1]
    assert field.facies[0].colour == "#123456"


def test_normalise_gr_gives_every_well_the_same_percentiles(read_contents):
    rows = [
        f"{well_name},{index},{offset + index * step}"
        for well_name, offset, step in [("A", 0, 1), ("B", 40, 3)]
        for index in range(101)
    ]
    field, _ = read_contents("\n".join(["WELL,DEPTH,GR", *rows]), normalise_gr=True)
    for well in field.wells:
        assert list(well.table["GR"].quantile([0.05, 0.95])) == pytest.approx([30, 210])


def test_single_labelled_well_holds_out_its_deepest_samples(read_contents):
    field, result = read_contents(BASE_LAS)
    training, validation = (field.get_wells(role)[0].table for role in ("training", "validation"))
    assert (len(training), len(validation)) == (7, 3)
    assert training["DEPTH"].max() < validation["DEPTH"].min()
    assert "held out" in result.role_notes[0]


def test_resolve_well_name_ignores_case_and_spacing(read_contents):
    _, result = read_contents(BASE_LAS)
    assert result.resolve_well_name("TARN_HOLLOW7") == "Tarn Hollow 7"
    assert result.resolve_well_name("Tarn Hollow 8") == "Tarn Hollow 8"


def test_the_gr_reference_depends_on_training_wells_only(read_contents):
    def format_well(name, offset, label):
        rows = (f"{name},{index},{offset + index},{label}\n" for index in range(101))
        return "WELL,DEPTH,GR,FACIES\n" + "".join(rows)

    field, _ = read_contents(
        format_well("A", 0, "Sand"),
        format_well("B", 20, "Sand"),
        format_well("C", 300, "Sand"),
        format_well("D", 400, ""),
        normalise_gr=True,
    )
    assert (field.gr_reference.low, field.gr_reference.high) == (15, 105)
    for well, offset in zip(field.wells, [0, 20, 300, 400], strict=True):
        assert list(well.table["GR"]) == list(range(10, 111))
        assert list(well.measured_table["GR"]) == list(range(offset, offset + 101))


def test_source_depths_follow_sorting_merging_and_the_depth_range(read_contents):
    field, _ = read_contents(
        "WELL,MD (ft),GR\nA,30.1234567,3\nA,20,2\nA,10,1\n",
        "WELL,MD (m),RHOB\nA,6.096,2.2\nA,12.192,2.4\n",
        top_depths={"A": 4},
    )
    assert list(field.wells[0].get_source_depths()) == [20, 30.1234567, 40]
