"""The LAS, CSV and zone exports hold the model's predictions, and none where a log is missing."""

import csv
import io
import zipfile
from dataclasses import replace

import lasio
import numpy as np
import pandas as pd
import pytest

from core.exports.registry import EXPORT_FORMATS
from data.datasets.teaching import generate_teaching_field
from data.errors import DataError
from data.readers.assembly import read_field
from data.readers.overrides import ImportOverrides
from tests.helpers.exports import create_request, export_text, predict_facies_names, remove_log


@pytest.fixture
def export_request():
    return create_request(4)


@pytest.fixture
def expected_facies(export_request):
    names = predict_facies_names(export_request.model, export_request.wells[0])
    return [name or "" for name in names]


@pytest.fixture
def all_wells_request(export_request):
    """A request for every well, of which the first lacks a log."""
    field = remove_log(export_request.field, 0, "class")
    return replace(export_request, field=field, well_names=tuple(well.name for well in field.wells))


def read_csv_export(format_key, request):
    return pd.read_csv(io.StringIO(export_text(format_key, request)), keep_default_na=False)


def test_las_has_the_predictions_and_the_logs(export_request, expected_facies):
    las = lasio.read(io.StringIO(export_text("las", export_request)))
    names_by_code = {facies.code: facies.name for facies in export_request.model.classes}
    assert [names_by_code.get(code, "") for code in las["FACIES_PREDICTED"]] == expected_facies
    np.testing.assert_array_equal(las["GR"], export_request.wells[0].table["GR"])


def test_las_has_the_codes_the_uwi_and_the_depths_of_the_source(tmp_path):
    depths = [5000 + 0.5 * index for index in range(30)]
    rows = [f"{depth} {20 + 40 * (i % 3)} 2.4 {1 + i % 3}\n" for i, depth in enumerate(depths)]
    path = tmp_path / "well.las"
    path.write_text(
        "~V\nVERS. 2.0 :\nWRAP. NO :\n~W\nNULL. -999.25 :\nWELL. Test 1 :\nUWI. 0042-7 :\n"
        "~C\nDEPT.FT :\nGR.GAPI :\nRHOB.G/C3 :\nFACIES. :\n~A\n" + "".join(rows)
    )
    overrides = ImportOverrides(facies_names={"1": "Sand", "2": "Shale", "3": "Limestone"})
    text = export_text("las", create_request(2, ("GR", "RHOB"), read_field([path], overrides)[0]))
    las = lasio.read(io.StringIO(text))
    assert text.isascii()
    assert (las.well["WELL"].value, las.well["UWI"].value) == ("Test 1", "0042-7")
    assert (las.curves[0].unit, list(las.index)) == ("FT", depths)
    assert list(las["FACIES_PREDICTED"]) == [1, 2, 3] * 10
    assert [item.value for item in las.params] == ["Sand", "Shale", "Limestone"]


def test_csv_has_the_predictions(export_request, expected_facies):
    rows = csv.DictReader(io.StringIO(export_text("csv", export_request)))
    assert [row["FACIES_PREDICTED"].removeprefix("'") for row in rows] == expected_facies


def test_each_predicted_sample_is_in_one_zone_of_its_facies(export_request, expected_facies):
    zones = read_csv_export("zones", export_request)
    matches_by_sample = [
        zones.FACIES[(depth >= zones.TOP_M) & (depth < zones.BASE_M)]
        for depth in export_request.wells[0].table.DEPTH
    ]
    assert ["".join(names).removeprefix("'") for names in matches_by_sample] == expected_facies


def test_minimum_bed_thickness_applies_to_every_prediction_format():
    request = create_request(6, ("GR", "RHOB"), generate_teaching_field())
    filtered_request = replace(request, min_bed_thickness=1)
    zones, filtered_zones = (read_csv_export("zones", item) for item in (request, filtered_request))
    assert (zones.BASE_M - zones.TOP_M).min() < 1
    assert (filtered_zones.BASE_M - filtered_zones.TOP_M).min() > 1 - 1e-6
    samples = read_csv_export("csv", filtered_request)
    bed_indices = np.searchsorted(filtered_zones.TOP_M, samples.DEPTH, side="right") - 1
    assert list(samples.FACIES_PREDICTED) == list(filtered_zones.FACIES[bed_indices])
    las = lasio.read(io.StringIO(export_text("las", filtered_request)))
    assert list(las["FACIES_PREDICTED"]) == list(filtered_zones.PREDICTED_CODE[bed_indices])
    assert "thickness of 1 m is applied" in samples.NOTE[0]
    assert "thickness of 1 m is not applied" in export_text("sql", filtered_request)


@pytest.mark.parametrize("format_key", ["csv", "zones"])
def test_csv_of_all_wells_has_each_wells_rows_and_names_a_refused_well(
    all_wells_request, format_key
):
    refused_name, *other_names = all_wells_request.well_names
    header, *rows, refused_row = export_text(format_key, all_wells_request).splitlines()
    expected_rows = []
    for name in other_names:
        text = export_text(format_key, replace(all_wells_request, well_names=(name,)))
        assert text.startswith(header)
        expected_rows += text.splitlines()[1:]
    assert rows == expected_rows
    assert f"Not predicted: {refused_name} has no class" in refused_row


def test_las_archive_has_each_well_and_names_a_refused_well(all_wells_request):
    refused_name, *other_names = all_wells_request.well_names
    archive = zipfile.ZipFile(io.BytesIO(EXPORT_FORMATS["las"].write_bytes(all_wells_request)))
    *las_files, note = (archive.read(name).decode() for name in archive.namelist())
    assert las_files == [
        export_text("las", replace(all_wells_request, well_names=(name,))) for name in other_names
    ]
    assert f"{refused_name} has no class" in note


def test_las_archive_keeps_wells_whose_file_names_would_be_equal(export_request):
    names = ("31/2", "31 2")
    wells = [replace(export_request.wells[0], name=name) for name in names]
    field = replace(export_request.field, wells=tuple(wells))
    content = EXPORT_FORMATS["las"].write_bytes(
        replace(export_request, field=field, well_names=names)
    )
    file_names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert file_names == ["31_2_predicted.las", "31_2_predicted_.las"]


@pytest.mark.parametrize("format_key", ["las", "csv", "zones"])
def test_single_well_that_lacks_a_log_is_refused_by_name(all_wells_request, format_key):
    request = replace(all_wells_request, well_names=all_wells_request.well_names[:1])
    with pytest.raises(DataError, match=r"Well A.* has no class"):
        export_text(format_key, request)


@pytest.mark.parametrize("format_key", ["las", "csv"])
def test_exported_predictions_are_not_read_back_as_labels(tmp_path, format_key):
    request = create_request(3, ("GR", "RHOB"), generate_teaching_field(sample_count=200))
    path = tmp_path / f"predicted.{format_key}"
    path.write_bytes(EXPORT_FORMATS[format_key].write_bytes(request))
    field, _ = read_field([path])
    assert [log.name for log in field.logs] == ["GR", "RHOB"]
    assert not field.wells[0].is_labelled
