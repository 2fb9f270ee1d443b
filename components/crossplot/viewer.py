"""A crossplot that shows a tree and cannot be edited, and the samples that crossplots share."""

from typing import Any

from components.common.figures import DEFAULT_FONT_SIZE
from components.common.formatting import format_count
from components.common.widgets import Cloud
from components.crossplot.parameters import Window
from components.crossplot.payloads import MAX_DRAWN_SAMPLES, encode_frame, encode_samples
from components.framework.fragments import (
    Fragment,
    Fragments,
    create_fragment,
    create_static_fragment,
)
from core.modeling.experiment import Experiment
from core.modeling.samples import Samples
from data.models.field import Role


def build_sample_cloud(role: Role = "training") -> Cloud:
    """Return the target of `create_sample_fragments`. A page holds one for all its crossplots."""
    return Cloud(id=role, name=role)


def create_sample_fragments(experiment: Experiment, role: Role = "training") -> Fragments:
    samples = experiment.get_samples(role)
    return {f"{role}.samples": create_fragment(encode_samples, samples, experiment.scales)}


def create_viewer_fragments(
    element_id: str,
    experiment: Experiment,
    tree: Fragment,
    font_size: int = DEFAULT_FONT_SIZE,
    **view_options: Any,
) -> Fragments:
    """Fill the `Crossplot` with `element_id`. The page also needs `create_sample_fragments`."""
    scales, palette = experiment.scales, experiment.field.public_facies
    return {
        f"{element_id}.frame": create_fragment(
            encode_frame, scales, palette, zoomable=False, font_size=font_size
        ),
        f"{element_id}.tree": tree,
        f"{element_id}.view": create_static_fragment({"cloud": "training"} | view_options),
    }


def describe_visible_samples(samples: Samples, window: Window) -> str:
    """Return how many samples the crossplot has, and how many of them it does not show."""
    x, y = samples.matrix[:, 0], samples.matrix[:, 1]
    x_low, x_high, y_low, y_high = window
    outside_count = int(((x < x_low) | (x > x_high) | (y < y_low) | (y > y_high)).sum())
    wells = samples.field.describe_wells(samples.role)
    text = f"{format_count(len(samples), 'sample')} from {wells}"
    if len(samples) > MAX_DRAWN_SAMPLES:
        text += f"; a random {MAX_DRAWN_SAMPLES:,} are drawn, and all are scored"
    if outside_count:
        text += f"; {outside_count:,} beyond the axes"
    return text
