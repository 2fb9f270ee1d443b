"""Execute the generated code on the table that `cutoffs convert` prints.

Each function returns one facies name for each row, or None where the result is blank.
"""

import ast
import csv
import io
import re

import formulas
import numpy as np
import pandas as pd
import sqlalchemy
from openpyxl.utils import get_column_letter

from data.writers.csv import iterate_field_csv


def read_converted_table(field, *, as_text=False):
    """Return the output of `convert`, with numbers and NaN, or with strings only."""
    text = io.StringIO("".join(iterate_field_csv(field)))
    if as_text:
        return pd.read_csv(text, dtype=str, keep_default_na=False)
    return pd.read_csv(text)


def run_sql(query, table, database_url):
    """Load `table` as `wells`, and run `query` unchanged. Results are in the order of `table`."""
    engine = sqlalchemy.create_engine(database_url.replace("postgresql:", "postgresql+psycopg:"))
    try:
        with engine.begin() as connection:
            table.to_sql("wells", connection, index=False, if_exists="replace")
            cursor = connection.connection.cursor()
            facies = {(row[0], round(row[1], 5)): row[-1] for row in cursor.execute(query)}
    finally:
        engine.dispose()
    assert len(facies) == len(table)
    keys = zip(table["WELL"], table["DEPTH"], strict=True)
    return [facies[str(well), round(float(depth), 5)] for well, depth in keys]


def load_python_module(source):
    namespace = {}
    exec(source, namespace)
    return namespace


def _convert_to_comma_syntax(formula):
    """Undo a locale's ";" and decimal commas. A decimal point outside a string is an error."""
    parts = formula.split('"')
    assert not any("." in part for part in parts[::2])
    parts[::2] = [part.replace(",", ".").replace(";", ",") for part in parts[::2]]
    return '"'.join(parts)


def run_formula(text, table, *, has_semicolons=False):
    """Paste `text` at A1, enter each row of `table` under its headings, and calculate row 2."""
    convert = _convert_to_comma_syntax if has_semicolons else str
    headings, *rows = csv.reader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
    addresses = [f"{get_column_letter(index + 1)}2" for index in range(len(headings))]
    functions = {
        address: formulas.Parser().ast(convert(cell))[1].compile()
        for address, cell in zip(addresses, rows[0], strict=True)
        if cell.startswith("=")
    }
    input_names = {
        address: re.sub(r" \(.*\)$", "", heading)
        for address, heading, cell in zip(addresses, headings, rows[0], strict=True)
        if not cell
    }
    cells = {}
    if "P95 (API)" in headings:
        constants = [[well, float(convert(p5)), float(convert(p95))] for *_, well, p5, p95 in rows]
        lookup_range = f"{addresses[-3][:-1]}1:{addresses[-1][:-1]}{len(rows) + 1}"
        cells[lookup_range] = np.array([headings[-3:], *constants], dtype=object)
    results = []
    for row in table.astype(object).fillna("").to_dict("records"):
        cells |= {address: row[name] for address, name in input_names.items()}
        for address, function in functions.items():
            cells[address] = np.asarray(function(*map(cells.get, function.inputs)), object).item()
        results.append(str(cells[address]) or None)
    return results


def _evaluate_expression(expression, variables):
    """Evaluate calculator syntax, with None for U. Ordering or adding None raises TypeError."""
    source = expression.replace(" = ", " == ").replace(" Or ", " or ")
    tree = _LazyIfTransformer().visit(ast.parse(source, mode="eval"))
    code = compile(ast.fix_missing_locations(tree), "calculator", "eval")
    return [eval(code, {"U": None, "Round": round}, row) for row in variables]


class _LazyIfTransformer(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        return ast.IfExp(*node.args) if node.func.id == "If" else node


def run_calculator(text, well):
    """Follow the comments of `text` for the measured logs of `well`, then run its expression."""
    comments, _, expression = text.rpartition("\nFACIES_PREDICTED = ")
    notes, _, facies_table = comments.partition("Facies codes:")
    zone_codes, names_by_code = {}, {None: None}
    for code, name in re.findall(r"^# (-?\d+) = (.*)", notes, re.MULTILINE):
        zone_codes[name] = int(code)
    for code, name in re.findall(r"^# (-?\d+) = (.*)", facies_table, re.MULTILINE):
        names_by_code[int(code)] = name
    table = well.measured_table.astype(object)
    if "ZONE" in table:
        table["ZONE"] = table["ZONE"].map(zone_codes)
    aliases = re.findall(r"^# (\w+) is the log (.*)\.$", notes, re.MULTILINE)
    table = table.rename(columns={name: variable for variable, name in aliases}).astype(object)
    rows = table.where(table.notna(), None).to_dict("records")
    if match := re.search(f"# Well {re.escape(well.name)}:\n# GR_NORMALISED = (.*)", notes):
        for row, value in zip(rows, _evaluate_expression(match[1], rows), strict=True):
            row["GR_NORMALISED"] = value
    for name, derivation in re.findall(r"^(\w+) = (.*)", comments, re.MULTILINE):
        for row, value in zip(rows, _evaluate_expression(derivation, rows), strict=True):
            row[name] = value
    return [names_by_code[code] for code in _evaluate_expression(expression.strip(), rows)]
