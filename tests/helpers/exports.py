"""A field whose names need escaping in every export format, and functions to export from it."""

from dataclasses import replace
from functools import cache

import numpy as np

from core.exports.registry import EXPORT_FORMATS
from core.exports.request import ExportRequest
from core.modeling.experiment import Experiment
from data.datasets.teaching import generate_teaching_field
from data.models.facies import create_facies
from data.models.quantities import create_log

SAMPLE_COUNT = 300
FACIES_NAMES = ['O\'Brien "sand"', "=1+1", "<b>$x^$</b>", "a\\b'); --", "Kalk ø", "_007"]
ZONE_NAMES = ["it's", 'say "hi"', "Delta", "delta"]
_RENAMED_LOGS = {"NPHI": "class", "DTC": '2 "way" time'}
_ALL_FEATURES = ("GR", "RHOB", *_RENAMED_LOGS.values(), "ZONE")


@cache
def get_special_character_field():
    """Return the teaching field with special characters in its names, and many missing values."""
    field = generate_teaching_field(sample_count=SAMPLE_COUNT)
    generator = np.random.default_rng(0)
    wells = []
    for well in field.wells:
        table = well.table.copy()
        table["FACIES"] = table["FACIES"].cat.rename_categories(FACIES_NAMES)
        table["ZONE"] = table["ZONE"].cat.rename_categories(ZONE_NAMES)
        missing_probability = 0.04 * (1 + table["FACIES"].cat.codes)
        for name in "GR", "RHOB", "NPHI", "DTC", "ZONE":
            table[name] = table[name].mask(generator.random(SAMPLE_COUNT) < missing_probability)
        table = table.rename(columns=_RENAMED_LOGS)
        wells.append(replace(well, name=f"={well.name}: <i>", table=table))
    logs = tuple(create_log(_RENAMED_LOGS.get(log.name, log.name)) for log in field.logs)
    facies = create_facies(FACIES_NAMES)
    return replace(field, title="<script>", wells=tuple(wells), logs=logs, facies=facies)


def create_request(max_depth, logs=_ALL_FEATURES, field=None, **options):
    """Return a request to export CART's tree. `options` are those of `ExportRequest`."""
    field = field or get_special_character_field()
    return ExportRequest(Experiment(field, logs).get_cart_tree(max_depth).model, field, **options)


def export_text(format_key, request):
    return EXPORT_FORMATS[format_key].write_bytes(request).decode("utf-8-sig")


def predict_facies_names(model, well):
    """Return the model's own facies for each row of `well`, or None where it is blank."""
    names = [*(facies.name for facies in model.classes), None]
    return [names[index] for index in model.predict_well(well)]


def remove_log(field, well_index, log_name):
    """Return `field` with no value of `log_name` in one well."""
    wells = list(field.wells)
    table = wells[well_index].table.assign(**{log_name: np.nan})
    wells[well_index] = replace(wells[well_index], table=table)
    return replace(field, wells=tuple(wells), revision=f"without {well_index} {log_name}")
