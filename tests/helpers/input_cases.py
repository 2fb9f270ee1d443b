"""Input files for the tests of the readers."""

import io
import json

import openpyxl

from tests.helpers.paths import INPUT_CASES_DIRECTORY


def read_input_case(file_name):
    return (INPUT_CASES_DIRECTORY / file_name).read_text("utf-8")


INPUT_CASES = json.loads(read_input_case("expected.json"))["cases"]
BASE_LAS = read_input_case("las_base.las")
BASE_CSV = "WELL,DEPTH,GR,RHOB,FACIES\nA,1000.5,40.25,2.312,Sand\nA,1001.5,,2.5,Shale\n"


def create_workbook(merged_ranges=(), **rows_by_title):
    """Return the contents of an xlsx file with one worksheet for each keyword argument."""
    workbook = openpyxl.Workbook()
    for title, rows in rows_by_title.items():
        worksheet = workbook.create_sheet(title)
        for row in rows:
            worksheet.append(row)
        for cell_range in merged_ranges:
            worksheet.merge_cells(cell_range)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def format_las_text(curves, rows, well_name="A", step=1):
    """Return a LAS file. `curves` has entries such as `DEPT.M`, and `rows` has tuples of values."""
    lines = ["~V", "VERS. 2.0 :", "~W", f"STEP. {step} :", "NULL. -999.25 :"]
    lines += [f"WELL. {well_name} :", "~C", *(f"{curve} :" for curve in curves), "~A"]
    return "\n".join([*lines, *(" ".join(map(str, row)) for row in rows), ""])


def list_values(field, column, well_index=0):
    """Return a column of one well as a list, with None for each missing value."""
    values = field.wells[well_index].table[column].astype(object)
    return list(values.where(values.notna(), None))
