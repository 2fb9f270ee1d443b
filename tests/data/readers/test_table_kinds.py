"""Tops and zone tables in the layouts that people use, beside a log from 1000 to 1050 m."""

import pytest

from data.errors import DataError
from tests.helpers.input_cases import create_workbook, format_las_text, list_values

DEPTHS = [1000, 1010, 1020, 1030, 1040, 1050]
LOG = format_las_text(["DEPT.M", "GR.API"], [(depth, 50) for depth in DEPTHS], "99/1-7")
ZONES = [None, "Upper Tarn", "Upper Tarn", "Beck", "Beck", "Beck"]
PETREL_HEADER = (
    "# Petrel well tops\n# Unit in depth: {unit}\nVERSION 2\nBEGIN HEADER\nX\nY\nZ\nTWT picked\n"
    "MD\nType\nSurface\nWell\nFLOAT,Dip angle\nEND HEADER\n"
)
RULED_HEADER = (
    "  Well name    Surface name  Qlf MD       TVD\n"
    "  ------------ ------------- --- -------- --------\n"
)


@pytest.mark.parametrize(
    "header",
    [
        "Well,Formation,Depth,Other",
        "well,form,depth,x",
        "Well identifier,Surface,MD,Z",
        "UWI,Horizon,Measured Depth (m),TVD (m)",
        "WellName,Marker,Top MD,Top TVD",
        "wlbName,lsuName,lsuTopDepth,lsuNpdidLithoStrat",
        "Well,Top,MD,TVDSS",
        "Well,Top name,Top depth (m MD),Top depth (m TVDSS)",
        "API_NUMBER,FORMATION,TOP,KID",
        "Borehole,Stratigraphical Unit,top_md_m,top_tvd_m",
        "Well,Pick,Pick depth,Easting",
        "Well,Name,Formation top,Elevation",
        "Well,Schicht,MD,TVD",
        "Well,Formation,Actual MD,Prognosed MD",
        "Well,Formation,Profondeur,Z",
        "Well,Formation,Depth (mbrt),Depth (mbsl)",
        "Well,Stratigraphic top,MD,Dip",
        "Well,Zone label,MD,Dip",
    ],
)
@pytest.mark.parametrize("is_log_first", [True, False])
def test_tops_fill_zones_and_add_no_rows_or_wells(read_contents, header, is_log_first):
    tops = f"{header}\n99/1-7,Beck,1030,930\n99/1-8,Beck,900,800\n99/1-7,Upper Tarn,1005,905\n"
    field, result = read_contents(*([LOG, tops] if is_log_first else [tops, LOG]))
    assert [well.name for well in field.wells] == ["99/1-7"]
    assert [log.name for log in field.logs] == ["GR"]
    assert (list_values(field, "DEPTH"), list_values(field, "ZONE")) == (DEPTHS, ZONES)
    assert {table.kind for table in result.tables} == {"logs", "tops"}


@pytest.mark.parametrize(
    "content",
    [
        "Zone,Top TVD,Base TVD,Top MD,Base MD\nUpper Tarn,5,9,1005,1030\nBeck,9,12,1030,1060\n",
        "Depth (TVD),MD,Formation\n905,1005,Upper Tarn\n930,1030,Beck\n",
        "Formation;From;To;Mid depth\nUpper Tarn;1005,5;1030;1017\nBeck;1030;1060,5;1045\n",
        "Formation,Top,Base\nUpper Tarn,1005,\nBeck,1030,-999.25\n",
        "Formation,Top,Base\nUpper Tarn,1005,0\nBeck,1030,0\n",
        "Formation,Top,Base\nUpper Tarn,1005,\nBeck,1030,\n",
        "Formation,Top (ft),Base\nUpper Tarn,3297,3379\nBeck,3379,3500\n",
        "Formation,Depth,Unit\nUpper Tarn,3297,ft\nBeck,3379,ft\n",
        "Formation,Depth\nUpper Tarn,3297\nBeck,3379\n",
        "Formation,MD,Porosity,Lithology\nUpper Tarn,1005,0.2,Sand\nBeck,1030,0.1,Shale\n",
        "Formation,MD\nUpper Tarn,1005\nOWC,1015\nTarn Gp,1030\nBeck,1030\nFell,-999\n",
        "Zone;Depth\nUpper Tarn;1\u202f005,5\nBeck;1\u00a0030\n",
        "Formation name   Top MD\nUpper Tarn       1005\nBeck             1030\n",
        "Upper Tarn,1005\nBeck,1030\n",
        "Zone,Depth,Depth type\nUpper Tarn,1005,MD\nBeck,1015,TVD\nBeck,1030,MD\n",
        "99/1-7\tUpper Tarn\t1005\t1030\n99/1-7\tBeck\t1030\t1060\n",
        "Well,KB,Upper Tarn,Beck\n99/1-7,25,1005,1030\n99/1-8,25,,900\n",
        create_workbook(Tops=[["Formation", "Top"], ["Upper Tarn", 1005], ["Beck", 1030]]),
        PETREL_HEADER.format(unit="ft")
        + '1 2 -3 -999 3297 Horizon "Upper Tarn" "NO 99/1-7" -999\n'
        + '1 2 -3 -999 3330 Fault "F1" "NO 99/1-7" -999\n'
        + '1 2 -3 -999 3379 Horizon Beck "NO 99/1-7" -999\n',
        f"Well NO 99/1-8\n{RULED_HEADER}  NO 99/1-8    Beck          ER    900.00   800.00\n\n"
        f"Well NO 99/1-7\n{RULED_HEADER}  NO 99/1-7    Upper Tarn         1005.00   905.00\n"
        "  NO 99/1-7    Beck               1030.00   930.00\n",
    ],
    ids=lambda content: str(content)[:40],
)
def test_other_layouts_give_the_same_zones(read_contents, content):
    field, _ = read_contents(LOG, content)
    assert (list_values(field, "DEPTH"), list_values(field, "ZONE")) == (DEPTHS, ZONES)
    assert not field.facies


def test_base_pick_and_total_depth_end_a_zone(read_contents):
    tops = "Surface,MD\nTarn Top,1000\nTarn Base,1015\nBase Chalk,1030\nTD,1045\n"
    field, _ = read_contents(LOG, tops)
    assert list_values(field, "ZONE") == [*["Tarn Top"] * 2, None, *["Base Chalk"] * 2, None]


def test_nested_zones_give_the_innermost(read_contents):
    zones = "lsuTopDepth,lsuBottomDepth,lsuName\n1010,1030,TARN FM\n1000,1045,FELL GP\n"
    field, result = read_contents(LOG, zones)
    assert list_values(field, "ZONE") == ["FELL GP", *["TARN FM"] * 2, *["FELL GP"] * 2, None]
    assert any("TARN FM is within FELL GP" in note for note in result.notes)


@pytest.mark.parametrize(
    "content",
    [
        "Top,Base,Depth,GR,Lithology\n1000,1020,1010,40,Sand\n1020,1045,1032,90,Shale\n",
        "From,To,Remarks,Rock\n1000,1020,oily,Sand\n1020,1045,hard,Shale\n",
        "Top,Thickness,Facies\n1000,20,Sand\n1020,25,Shale\n",
        "Top,Facies\n1000,Sand\n1020,Shale\n1045,\n",
    ],
)
def test_facies_tables_label_samples_and_add_no_rows(read_contents, content):
    field, _ = read_contents(LOG, content)
    assert list_values(field, "FACIES") == [*["Sand"] * 2, *["Shale"] * 3, None]
    assert list_values(field, "GR") == [50] * 6


def test_log_that_repeats_its_zone_and_limits_on_each_row_is_a_log(read_contents):
    rows = "".join(f"{depth},50,Tarn,1000,1100\n" for depth in DEPTHS)
    field, _ = read_contents("DEPTH,GR,Formation,Top,Base\n" + rows)
    assert (list_values(field, "DEPTH"), list_values(field, "ZONE")) == (DEPTHS, ["Tarn"] * 6)


def test_log_with_uneven_spaces_and_a_zone_column_keeps_its_columns(read_contents):
    field, _ = read_contents("DEPTH GR  ZONE\n1000 50  Tarn\n1001 60  Tarn\n")
    assert list_values(field, "GR") == [50, 60]


@pytest.mark.parametrize(
    "content",
    [
        "Zone,Top,Depth,Porosity\nTarn,1009,1009.5,0.2\nBeck,1010.5,1011,0.1\n",
        "Zone,Depth,Lithology\nTarn,1009,Sand\nBeck,1010.5,Shale\n",
    ],
)
def test_closely_spaced_tops_with_other_columns_are_not_logs(read_contents, content):
    field, _ = read_contents(LOG, content)
    assert list_values(field, "ZONE") == [None, "Tarn", *["Beck"] * 4]


def test_tops_alone_are_not_a_well(read_contents):
    with pytest.raises(DataError, match="it is for A, but no file has logs"):
        read_contents("well,formation,depth\nA,Tarn,1005\nA,Beck,1030\n")


def test_tops_below_the_log_are_rejected_with_both_ranges(read_contents):
    with pytest.raises(DataError, match=r"from 2005 to 2030 m, .* from 1000 to 1050 m"):
        read_contents(LOG, "Zone,Top (m)\nTarn,2005\nBeck,2030\n")


def test_tops_far_above_the_log_do_not_label_it(read_contents):
    with pytest.raises(DataError, match=r"from 1\.005 to 1\.03 m, .* from 1000 to 1050 m"):
        read_contents(LOG, "Zone;Top (m)\nTarn;1.005\nBeck;1.030\n")


def test_picks_with_no_known_name_column_are_rejected_and_not_read_as_logs(read_contents):
    with pytest.raises(DataError, match="it has tops, but no facies column or zone column"):
        read_contents(LOG, "MD,X,Age,Bed label\n900,5,Jurassic,Tarn\n1030,6,Triassic,Beck\n")


def test_vertical_tops_are_used_only_when_the_user_says_so(read_contents):
    tops = "Zone,TVD\nUpper Tarn,1005\nBeck,1030\n"
    with pytest.raises(DataError, match="TVD is a vertical depth"):
        read_contents(LOG, tops)
    field, _ = read_contents(LOG, tops, curve_types={"TVD": "TOP"})
    assert list_values(field, "ZONE") == ZONES


@pytest.mark.parametrize(
    "content",
    [
        "Depth (m TVD),MD (m),GR\n900,1000,5\n901,1002,6\n",
        format_las_text(["TVD.M", "MD.M", "GR."], [(900, 1000, 5), (901, 1002, 6)]),
        format_las_text(
            ["DEPT.M : True vertical depth", "MD.M", "GR."], [(9, 1000, 5), (10, 1002, 6)]
        ).replace("depth :", "depth"),
    ],
)
def test_log_is_indexed_by_measured_depth(read_contents, content):
    field, _ = read_contents(content)
    assert list_values(field, "DEPTH") == [1000, 1002]


@pytest.mark.parametrize(
    "content",
    ["TVD (m),GR\n900,5\n901,6\n", format_las_text(["TVDSS.M", "GR."], [(900, 5), (901, 6)])],
)
def test_log_with_only_a_vertical_index_says_so(read_contents, content):
    field, result = read_contents(content)
    assert list_values(field, "DEPTH") == [900, 901]
    assert "is vertical" in result.note_groups[0].lines[0]


def test_overrides_set_the_kind_and_the_columns_of_a_table(read_contents):
    field, result = read_contents(
        LOG,
        "Well,a,b,c\n99/1-7,1005,Upper Tarn,x\n99/1-7,1030,Beck,y\n",
        "WELL,DEPTH,GR\nB,1,5\n",
        table_kinds={"file1.txt": "tops", "file2.txt": "ignore"},
        file_curve_types={"file1.txt": {"a": "DEPTH", "b": "ZONE"}},
    )
    assert (len(field.wells), list_values(field, "ZONE")) == (1, ZONES)
    assert [table.kind for table in result.tables] == ["logs", "tops", "ignore"]
    column_types = [column.curve_type for column in result.tables[1].columns]
    assert column_types == ["WELL", "TOP", "ZONE", "ignore"]


def test_short_petrel_row_is_rejected_with_its_line_number(read_contents):
    with pytest.raises(DataError, match="line 15 has 3 values under 9 names"):
        read_contents(LOG, PETREL_HEADER.format(unit="m") + "1 2 3\n")


def test_tops_whose_depth_type_column_is_vertical_are_refused(read_contents):
    tops = "Formation,Depth,Depth type\nUpper Tarn,1005,TVDSS\nBeck,1030,TVDSS\n"
    with pytest.raises(DataError, match="Depth is a vertical depth"):
        read_contents(LOG, tops)
