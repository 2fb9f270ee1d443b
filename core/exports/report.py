"""A self-contained HTML page with the scores, the crossplot and the largest rules."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

import numpy as np
from jinja2 import StrictUndefined, Template

from cart import Tree
from cart.lowlevel import get_node_rule
from core.exports import score_tables
from core.exports.crossplot_image import write_png
from core.exports.preprocessing import describe_bed_thickness, describe_rules
from core.exports.purity import get_purity
from core.exports.request import ExportRequest
from core.exports.tracks_image import write_tracks_png
from core.modeling.merged_rules import merge_sibling_leaves
from data.models.columns import ZONE

_MAX_LISTED_RULES = 12
_TEMPLATE_PATH = Path(__file__).with_suffix(".html")


class _RuleRow(NamedTuple):
    premise: str
    facies_name: str
    sample_count: int
    purity: float


def _list_largest_rules(tree: Tree, units: dict[str, str]) -> list[_RuleRow]:
    leaves = tree.splits.leaves
    sorted_leaves = leaves[np.argsort(-tree.sample_count[leaves], kind="stable")]
    return [
        _RuleRow(
            get_node_rule(tree, leaf).format_premise(units, at_most="≤"),
            str(tree.prediction[leaf]),
            int(tree.sample_count[leaf]),
            get_purity(tree, leaf),
        )
        for leaf in sorted_leaves[:_MAX_LISTED_RULES]
    ]


def _encode_png(content: bytes) -> str:
    return f"data:image/png;base64,{b64encode(content).decode()}"


def _render_blind_tracks(request: ExportRequest) -> dict[str, str]:
    """Return the tracks of each scored blind well as a data URL, by well name."""
    return {
        score.name: _encode_png(write_tracks_png(request, request.field.get_well(score.name)))
        for report in request.score_reports
        if report.role == "blind"
        for score in report.wells
    }


def write_report(request: ExportRequest) -> str:
    model, field = request.model, request.field
    merged_tree = merge_sibling_leaves(model.tree)
    rules = _list_largest_rules(merged_tree, model.units)
    has_crossplot = len(model.logs) > 1 and ZONE not in model.logs[:2]
    template = Template(
        _TEMPLATE_PATH.read_text("utf-8"), autoescape=True, undefined=StrictUndefined
    )
    return str(
        template.render(
            model=model,
            field=field,
            colours={facies.name: facies.colour for facies in model.build_palette(field)},
            reports=request.score_reports,
            score_tables=score_tables,
            crossplot_url=_encode_png(write_png(request)) if has_crossplot else "",
            rules=rules,
            omitted_rule_count=merged_tree.n_leaves - len(rules),
            rule_notes=describe_rules(request, field.wells),
            closed_blind_wells="" if request.open_blind else field.describe_wells("blind"),
            track_urls=_render_blind_tracks(request),
            track_notes=describe_bed_thickness(request, is_applied=True),
        )
    )
