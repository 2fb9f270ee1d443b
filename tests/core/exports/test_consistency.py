"""Every executable export and a reopened model give the model's facies, in any set of wells."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

from core.exports.request import ExportRequest
from core.modeling.derivation import add_derived_logs
from core.modeling.experiment import Experiment
from core.modeling.saved_trees import deserialize_model
from core.modeling.selection import resolve_selection
from core.modeling.settings import TreeSettings
from data.models.field import Field
from data.models.row_selection import ALL_ROWS, RowFilter
from tests.helpers.export_runners import (
    load_python_module,
    read_converted_table,
    run_calculator,
    run_formula,
    run_sql,
)
from tests.helpers.exports import export_text, predict_facies_names
from tests.helpers.random_fields import (
    create_random_overrides,
    read_random_field,
    write_random_wells,
)

pytestmark = pytest.mark.slow


class Case(NamedTuple):
    request: ExportRequest
    expected: dict[str, list[str | None]]  # by well name
    measured_field: Field  # the same wells without normalisation
    uncropped_field: Field  # nor a depth range
    single_well_fields: list[Field]  # each well alone, normalised to its own percentiles or not

    def list_expected_facies(self, field):
        return [name for well in field.wells for name in self.expected[well.name]]


def create_random_selection(field, generator):
    filters = ["GR=45:", "RHOB=2.15:2.45", "VSH_GR=:0.9", "ND_SEP=-0.09:", "DEPTH=1002:", "NPHI=:"]
    return resolve_selection(
        field,
        generator.permutation(field.zones).tolist()[: generator.choice([0, 2, 3])],
        map(RowFilter.parse_text, generator.permutation(filters).tolist()[:2]),
        exclude_bad_hole=bool(generator.integers(2)),
    )


@pytest.fixture(scope="module", params=range(16))
def case(request, tmp_path_factory):
    seed = request.param
    generator = np.random.default_rng([seed, 2])
    paths = write_random_wells(seed, tmp_path_factory.mktemp("wells"))
    overrides = create_random_overrides(seed)
    field = add_derived_logs(read_random_field(paths, overrides))
    names = ["GR", "RHOB", "NPHI"] if seed < 8 else ["VSH_GR", "PHI_D", "ND_SEP", "GR", "NPHI"]
    logs = [*generator.permutation(names).tolist()[:3], "ZONE"]
    selection = ALL_ROWS if seed < 6 else create_random_selection(field, generator)
    settings = TreeSettings(
        criterion=str(generator.choice(["gini", "entropy"])),
        min_samples_leaf=int(generator.integers(1, 5)),
        ccp_alpha=float(generator.choice([0, 0.003])),
        balance_classes=bool(generator.integers(2)),
    )
    experiment = Experiment(field, tuple(logs[: 4 - seed % 3]), settings, selection)
    model = experiment.get_cart_tree(int(generator.integers(3, 8))).model
    predicted = np.concatenate([model.predict_well(well) for well in field.get_wells("training")])
    assert (predicted >= 0).sum() == len(experiment.get_samples()) > 20
    return Case(
        ExportRequest(model, field),
        {well.name: predict_facies_names(model, well) for well in field.wells},
        read_random_field(paths, overrides, normalise_gr=False),
        read_random_field(paths, overrides, normalise_gr=False, top_depths={}),
        [
            read_random_field([path], overrides, normalise_gr=index == 0, well_roles={})
            for index, path in enumerate(paths)
        ],
    )


def test_reopened_model(case):
    content = export_text("tree", case.request)
    for field in case.request.field, case.measured_field, *case.single_well_fields:
        model = deserialize_model(content, "tree.json", field)
        for well in field.wells:
            assert predict_facies_names(model, well) == case.expected[well.name]


def test_python(case):
    predict_well = load_python_module(export_text("python", case.request))["predict_well"]
    for well, whole_well in zip(case.measured_field.wells, case.uncropped_field.wells, strict=True):
        assert predict_well(whole_well.table)[-len(well.table) :] == case.expected[well.name]


def test_sql(case, database_url):
    query = export_text("sql", case.request)
    for field in case.request.field, case.measured_field, case.single_well_fields[2]:
        for as_text in False, True:
            actual = run_sql(query, read_converted_table(field, as_text=as_text), database_url)
            assert actual == case.list_expected_facies(field)


@pytest.mark.parametrize("format_key", ["formula", "formula-semicolon"])
def test_formula(case, format_key):
    table = read_converted_table(case.measured_field)[::9]
    text = export_text(format_key, case.request)
    actual = run_formula(text, table, has_semicolons=format_key == "formula-semicolon")
    assert actual == case.list_expected_facies(case.measured_field)[::9]


def test_calculator(case):
    text = export_text("calculator", case.request)
    for well in case.measured_field.wells:
        assert run_calculator(text, well) == case.expected[well.name]


def test_saved_tree_predicts_a_real_well_alone_as_it_did_among_others(
    real_wells_directory, run_cli, tmp_path
):
    paths = [
        real_wells_directory / f"{name}.las" for name in ("31_3-2", "31_3-3", "31_6-5", "31_6-8")
    ]
    tree_path, first_path, second_path = (tmp_path / name for name in ("t.json", "a.csv", "b.csv"))
    exports = [f"--export=tree={tree_path}", f"--export=csv={first_path}"]
    assert run_cli("grow", *paths, "--normalise-gr", "--depth=4", *exports)[0] == 0
    expected = pd.read_csv(first_path)
    assert expected["FACIES_PREDICTED"].count() == 9680
    assert expected["FACIES_PREDICTED"].nunique() > 2
    for arguments in [paths[3]], [paths[3], "--normalise-gr"], [*paths[2:], "--well=31/6-8"]:
        options = [f"--tree={tree_path}", f"--export=csv={second_path}"]
        assert run_cli("grow", *arguments, *options)[0] == 0
        pd.testing.assert_frame_equal(pd.read_csv(second_path), expected)
