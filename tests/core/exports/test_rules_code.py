"""Execute the generated code on thresholds, missing values and names that need escaping."""

import re
import sqlite3
from dataclasses import replace

import numpy as np
import psycopg
import pytest

from core.modeling.samples import build_feature_matrix
from core.modeling.saved_trees import deserialize_model, serialize_model
from data.datasets.teaching import generate_teaching_field
from data.errors import DataError
from tests.helpers.export_runners import (
    load_python_module,
    read_converted_table,
    run_calculator,
    run_formula,
    run_sql,
)
from tests.helpers.exports import (
    SAMPLE_COUNT,
    create_request,
    export_text,
    predict_facies_names,
    remove_log,
)
from tests.helpers.random_fields import (
    create_random_overrides,
    read_random_field,
    write_random_wells,
)


def build_boundary_field(request):
    """Return a field of one well that has missing values and values equal to thresholds."""
    well, splits = request.field.wells[2], request.model.tree.splits
    table = well.table.copy()
    for node in np.flatnonzero(np.isfinite(splits.threshold)):
        log_name = request.model.logs[splits.feature[node]]
        table.loc[node % SAMPLE_COUNT, log_name] = splits.threshold[node]
    return replace(request.field, wells=(replace(well, table=table),))


@pytest.mark.parametrize("max_depth", [0, 2, None])
def test_python_function_matches_the_tree_for_nan_and_none(max_depth):
    request = create_request(max_depth)
    tree, logs = request.model.tree, request.model.logs
    table = build_boundary_field(request).wells[0].table[list(logs)]
    expected = list(tree.prediction[tree.splits.find_leaves(build_feature_matrix(table, logs))])
    facies = load_python_module(export_text("python", request))["facies"]
    for rows in table.to_numpy(), table.astype(object).replace(np.nan, None).to_numpy():
        assert [facies(*row) for row in rows] == expected


@pytest.mark.parametrize("max_depth", [0, 2, None])
def test_sql_matches_the_model(max_depth, database_url):
    request = create_request(max_depth)
    field = build_boundary_field(request)
    actual = run_sql(export_text("sql", request), read_converted_table(field), database_url)
    assert actual == predict_facies_names(request.model, field.wells[0])


@pytest.mark.parametrize("max_depth", [0, 5])
def test_formula_matches_the_model(max_depth):
    request = create_request(max_depth)
    field = build_boundary_field(request)
    actual = run_formula(export_text("formula", request), read_converted_table(field)[::4])
    assert actual == predict_facies_names(request.model, field.wells[0])[::4]


@pytest.mark.parametrize("max_depth", [0, 2, None])
def test_calculator_matches_the_model(max_depth):
    request = create_request(max_depth)
    request = replace(request, field=build_boundary_field(request))
    text = export_text("calculator", request).replace("class", "class_log")  # a Python keyword
    well = request.field.wells[0]
    renamed_well = replace(well, table=well.table.rename(columns={"class": "class_log"}))
    assert run_calculator(text, renamed_well) == predict_facies_names(request.model, well)


@pytest.mark.parametrize("column", ["GR", "RHOB", "class", "ZONE"])
def test_sql_fails_on_a_missing_column(column, database_url):
    request = create_request(1)
    table = read_converted_table(request.field)[:5].drop(columns=column)
    with pytest.raises((sqlite3.OperationalError, psycopg.errors.UndefinedColumn), match=column):
        run_sql(export_text("sql", request), table, database_url)


def test_code_gives_no_facies_to_a_well_that_lacks_a_log(database_url):
    request = create_request(4)
    field = remove_log(request.field, 0, "class")
    actual = run_sql(export_text("sql", request), read_converted_table(field), database_url)
    assert set(actual[:SAMPLE_COUNT]) == {None}
    assert actual[-SAMPLE_COUNT:] == predict_facies_names(request.model, field.wells[-1])
    predict_well = load_python_module(export_text("python", request))["predict_well"]
    with pytest.raises(ValueError, match="The well has no class"):
        predict_well(field.wells[0].table)


def test_normalised_code_gives_no_facies_where_its_constants_do_not_apply(tmp_path, database_url):
    paths, overrides = write_random_wells(0, tmp_path), create_random_overrides(0)
    request = create_request(4, ("GR", "RHOB"), read_random_field(paths[:4], overrides))
    unknown_well = read_converted_table(read_random_field(paths[4:], overrides, normalise_gr=False))
    other_reference = read_converted_table(read_random_field(paths[:1], overrides, well_roles={}))
    measured = read_converted_table(read_random_field(paths[:1], overrides, normalise_gr=False))
    other_reference["GR"] += 0.5
    for table in unknown_well, other_reference, measured[:40]:
        assert set(run_sql(export_text("sql", request), table, database_url)) == {None}
    rows = unknown_well.dropna()[:2]
    assert run_formula(export_text("formula", request), rows) == ["#N/A", "#N/A"]


def test_sibling_leaves_of_one_facies_are_one_rule():
    request = create_request(6, ("GR", "RHOB"), generate_teaching_field(sample_count=400))
    assert not re.search(r',("[^"]+"),\1\)', export_text("formula", request))
    assert not re.search(r", (\d+), \1\)", export_text("calculator", request))
    rule_count = export_text("formula", request).count("IF(")  # one IF tests for blanks
    assert rule_count < request.model.tree.n_leaves
    assert export_text("text", request).count(" THEN ") == rule_count
    assert len(export_text("table", request).splitlines()) == 1 + rule_count
    assert export_text("python", request).count("return '") == rule_count
    assert len(re.findall("(THEN|ELSE) '", export_text("sql", request))) == rule_count


def test_tree_over_the_formula_length_limit_is_rejected():
    request = create_request(None, ("GR", "RHOB"), generate_teaching_field())
    with pytest.raises(DataError, match="too large for one spreadsheet formula"):
        export_text("formula", request)


def test_a_unit_cannot_declare_the_encoding_of_the_python_file():
    request = create_request(1, ("GR", "RHOB"))
    gr_input, rhob_input = request.model.inputs
    unit = r"coding:unicode_escape \nFROM_UNIT=1#"
    model = replace(request.model, inputs=(replace(gr_input, unit=unit), rhob_input))
    namespace = {}
    exec(export_text("python", replace(request, model=model)).encode(), namespace)
    assert "facies" in namespace
    assert "FROM_UNIT" not in namespace


def test_a_tab_or_line_break_in_a_saved_facies_name_stays_in_the_formula():
    request = create_request(0, ("GR", "RHOB"), generate_teaching_field(sample_count=SAMPLE_COUNT))
    name = str(request.model.tree.prediction[0])
    content = serialize_model(request.model).replace(f'"{name}"', r'"a\t=1+1\r\nb"')
    model = deserialize_model(content, "tree.json", request.field)
    text = export_text("formula", replace(request, model=model))
    assert run_formula(text, read_converted_table(request.field)[:1]) == ["a\t=1+1\r\nb"]
