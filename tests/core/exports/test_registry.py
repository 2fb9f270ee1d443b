import codecs
import csv
import io
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

from core.exports.registry import EXPORT_FORMATS
from core.exports.request import ExportRequest
from core.modeling.saved_trees import deserialize_model
from data.datasets.teaching import generate_teaching_field
from tests.helpers.exports import SAMPLE_COUNT, ZONE_NAMES, create_request, export_text
from tests.helpers.paths import PROJECT_ROOT

CSV_FORMAT_KEYS = ["table", "csv", "zones"]


@pytest.mark.parametrize("format_key", CSV_FORMAT_KEYS)
def test_no_csv_cell_is_a_spreadsheet_formula(format_key):
    rows = csv.reader(io.StringIO(export_text(format_key, create_request(4))))
    cells = [cell for row in rows for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith("=")]


@pytest.mark.parametrize("format_key", [*CSV_FORMAT_KEYS, "text", "las", "tree"])
def test_only_csv_starts_with_a_byte_order_mark(format_key):
    content = EXPORT_FORMATS[format_key].write_bytes(create_request(2))
    assert content.startswith(codecs.BOM_UTF8) == (format_key in CSV_FORMAT_KEYS)


def test_saved_tree_predicts_a_field_whose_categories_have_another_order():
    original = create_request(None)
    well = original.field.wells[3]
    table = well.table.assign(
        ZONE=well.table["ZONE"].cat.reorder_categories(ZONE_NAMES[::-1]),
        FACIES=pd.Categorical([None] * SAMPLE_COUNT, []),
    )
    field = replace(original.field, wells=(replace(well, role="unused", table=table),), facies=())
    restored = deserialize_model(export_text("tree", original), "tree.json", field)
    assert (restored.predict_well(field.wells[0]) == original.model.predict_well(well)).all()
    assert "accuracy" not in export_text("text", ExportRequest(restored, field))


@pytest.mark.parametrize("format_key", sorted(set(EXPORT_FORMATS) - {"png"}))
def test_export_states_its_units(format_key):
    request = create_request(2, ("GR", "RHOB"), generate_teaching_field(sample_count=SAMPLE_COUNT))
    content = export_text(format_key, request)
    assert "API" in content
    assert "g/cm" in content


@pytest.mark.slow
def test_text_export_does_not_import_matplotlib():
    script = (
        "import sys\n"
        "from tests.helpers.exports import export_text, create_request\n"
        "export_text('text', create_request(2))\n"
        "assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=PROJECT_ROOT, check=True)
