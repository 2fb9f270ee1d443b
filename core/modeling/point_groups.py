"""Group a crossplot's samples by well, zone or the interval of a third log, with a style each."""

import math
from itertools import pairwise

import numpy as np

from cart.lowlevel import Array
from core.modeling.samples import Samples, list_feature_names, list_whole_wells, select_samples
from core.modeling.scales import round_to_nice_number
from data.caching import cache_results
from data.models.columns import FACIES, WELL, ZONE
from data.models.facies import SYMBOLS, Facies
from data.models.field import Field

# Okabe and Ito's colours, with Tol's indigo and wine for their yellow and black, then four more,
# because a dense cloud shows no symbols. Their count is coprime with that of SYMBOLS, so 84
# groups have distinct styles.
_CATEGORY_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#882255"),
    *("#56B4E9", "#D55E00", "#332288", "#CC79A7"),
    *("#999933", "#AA44EE", "#663300", "#777777"),
)
# Viridis. Its lightness is monotonic, so its order survives any colour blindness.
_SEQUENTIAL_COLOURS = (
    *("#440154", "#472D7B", "#3B528B", "#2C728E", "#21918C"),
    *("#28AE80", "#5EC962", "#ADDC30", "#FDE725"),
)
_MISSING_COLOUR = "#B4B4B4"
_MAX_EDGE_COUNT = len(_SEQUENTIAL_COLOURS) - 1


def list_colour_columns(field: Field) -> list[str]:
    """Return every column of `field` that points can be coloured by."""
    return [FACIES, WELL, *list_feature_names(field)]


def compute_bin_edges(values: Array, *, is_logarithmic: bool = False) -> tuple[float, ...]:
    """Return round, increasing edges between the 2nd and 98th percentiles of `values`."""
    values = values[values > 0 if is_logarithmic else np.isfinite(values)]
    if not len(values):
        return ()
    low, high = map(float, np.quantile(values, [0.02, 0.98]))
    edges: list[float] = []
    if is_logarithmic:
        exponents = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        for factors in (1, 2, 5), (1, 3), (1,):
            edges = [factor * 10.0**exponent for exponent in exponents for factor in factors]
            edges = [edge for edge in edges if low <= edge < high]
            if len(edges) <= _MAX_EDGE_COUNT:
                break
    if len(edges) < 3 and low < high:
        step = round_to_nice_number((high - low) / 6)
        edges = [index * step for index in range(math.ceil(low / step), math.ceil(high / step))]
    edges = edges[:: math.ceil(len(edges) / _MAX_EDGE_COUNT)] if edges else [low]
    return tuple(sorted({float(f"{edge:.10g}") for edge in edges}))


@cache_results(16)
def _fit_bin_edges(field: Field, log_name: str) -> tuple[float, ...]:
    """Fit the edges to the training wells, so that they reveal no held-out well."""
    wells = field.get_wells("training") or [well for well in field.wells if well.role != "blind"]
    values = np.concatenate([np.zeros(0), *(well.table[log_name] for well in wells)])
    return compute_bin_edges(values, is_logarithmic=field.get_log(log_name).is_logarithmic)


def _list_bin_styles(edges: tuple[float, ...]) -> list[Facies]:
    texts = [f"{edge:.10g}".replace("-", "−") for edge in edges]
    inner_names = [f"{low} to {high}" for low, high in pairwise(texts)]
    names = [f"≤ {texts[0]}", *inner_names, f"> {texts[-1]}"] if edges else ["Any value"]
    colour_indices = np.linspace(0, _MAX_EDGE_COUNT, len(names)).round().astype(int)
    return [
        Facies(name, _SEQUENTIAL_COLOURS[index], "circle")
        for name, index in zip(names, colour_indices, strict=True)
    ]


def group_values(field: Field, column: str, values: Array) -> tuple[list[Facies], Array]:
    """Return the style of each group that occurs in `values`, and each value's index into them.

    `values` are readings of a log, zone codes, or indices into `field.wells`; NaN is missing.
    A group's style does not depend on which other groups occur.
    """
    if column in (WELL, ZONE):
        names = [well.name for well in field.wells]
        if column == ZONE:
            names = list(field.wells[0].table[ZONE].cat.categories)
        styles = [
            Facies(
                name,
                _CATEGORY_COLOURS[index % len(_CATEGORY_COLOURS)],
                SYMBOLS[index % len(SYMBOLS)],
            )
            for index, name in enumerate(names)
        ]
        codes = values
    else:
        edges = _fit_bin_edges(field, column)
        styles, codes = _list_bin_styles(edges), np.searchsorted(edges, values)
    codes = np.where(np.isnan(values), len(styles), codes).astype(int)
    styles.append(Facies(f"No {'zone' if column == ZONE else column}", _MISSING_COLOUR, "x"))
    present_codes, indices = np.unique(codes, return_inverse=True)
    return [styles[code] for code in present_codes], indices


def group_samples(samples: Samples, column: str) -> tuple[list[Facies], Array]:
    """Return `group_values` for the `column` of `samples`."""
    field = samples.field
    if column == WELL:
        names = [well.name for well in field.wells]
        indices = [names.index(well.name) for well in list_whole_wells(field, samples.role)]
        return group_values(field, column, np.array(indices)[samples.well_indices])
    # A third log does not change which rows are selected.
    extended = select_samples(field, (*samples.logs[:2], column), samples.role, samples.selection)
    return group_values(field, column, extended.matrix[:, 2])
