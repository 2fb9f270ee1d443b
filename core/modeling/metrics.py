"""Score a model on the wells of one role, beside the baseline of the commonest training facies."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np

from cart.lowlevel import Array, compute_confusion_matrix
from core.modeling.facies_model import FaciesModel
from core.modeling.samples import list_whole_wells
from data.errors import DataError
from data.models.columns import DEPTH, FACIES
from data.models.facies import Facies
from data.models.field import Field, Role, Well
from data.models.names import normalise_well_name

# The name that `Field.get_wells` gives the training part of a well that is split by depth.
_TRAINING_PART_PATTERN = re.compile(r"(?P<well>.+) above (?P<depth>-?\d+\.\d)( m)?")


@dataclass(frozen=True)
class WellScore:
    """The counts of a well's labelled rows that have a prediction. `sample_count` is positive."""

    name: str
    sample_count: int
    correct_count: int
    baseline_correct_count: int
    was_trained_on: bool  # held out in this field, but a saved model was fitted to it
    is_unseen: bool = False  # a training well of this field that a saved model was not fitted to

    @property
    def accuracy(self) -> float:
        return self.correct_count / self.sample_count

    @property
    def baseline_accuracy(self) -> float:
        return self.baseline_correct_count / self.sample_count

    @property
    def beats_baseline(self) -> bool:
        return self.correct_count > self.baseline_correct_count


@dataclass(frozen=True)
class RefusedWell:
    """A labelled well that cannot be scored. `reason` is a sentence that names it."""

    name: str
    reason: str


@dataclass(frozen=True)
class FaciesScore:
    """`precision` is None if the facies is never predicted, and `recall` if it never occurs."""

    facies: Facies
    sample_count: int
    precision: float | None
    recall: float | None
    f1: float


@dataclass(frozen=True, eq=False)
class ScoreReport:
    """Scores that pool the rows of `wells`. They are None if every well is refused.

    `confusion_matrix` has a row for each true facies and a column for each predicted one, both in
    the order of `facies`.
    """

    role: Role
    facies: tuple[Facies, ...]
    confusion_matrix: Array
    baseline_facies: str
    wells: tuple[WellScore, ...]
    refused_wells: tuple[RefusedWell, ...]
    unmatched_facies: tuple[str, ...]  # predicted, but not among the facies of the field

    @property
    def sample_count(self) -> int:
        return sum(well.sample_count for well in self.wells)

    @property
    def accuracy(self) -> float | None:
        return _divide(sum(well.correct_count for well in self.wells), self.sample_count)

    @property
    def baseline_accuracy(self) -> float | None:
        return _divide(sum(well.baseline_correct_count for well in self.wells), self.sample_count)

    @property
    def beats_baseline(self) -> bool:
        return sum(well.correct_count - well.baseline_correct_count for well in self.wells) > 0

    @property
    def facies_scores(self) -> tuple[FaciesScore, ...]:
        """Precision, recall and F1 of each facies that occurs or is predicted."""
        matrix = self.confusion_matrix
        return tuple(
            FaciesScore(
                facies,
                true_count,
                precision=_divide(correct_count, predicted_count),
                recall=_divide(correct_count, true_count),
                f1=2 * correct_count / (true_count + predicted_count),
            )
            for facies, correct_count, true_count, predicted_count in zip(
                self.facies,
                matrix.diagonal().tolist(),
                matrix.sum(axis=1).tolist(),
                matrix.sum(axis=0).tolist(),
                strict=True,
            )
            if true_count or predicted_count
        )

    def get_role_label(self, *wells: WellScore) -> str:
        """Return the role of `wells`, by default all, as the model knows them."""
        unseen_flags = {well.is_unseen for well in wells or self.wells}
        if True not in unseen_flags:
            return self.role.title()
        return "Training and unseen" if False in unseen_flags else "Unseen"

    def describe_wells(self) -> str:
        """Return the names of the scored wells, or their count if there are over two."""
        names = [well.name for well in self.wells]
        return " and ".join(names) if len(names) < 3 else f"{len(names)} wells"

    def list_warnings(self) -> list[str]:
        """Return a sentence for each reason not to take the pooled accuracy at face value."""
        warnings = [f"{well.reason} It is not scored." for well in self.refused_wells]
        warnings += [
            f"The tree was trained on a well called {well.name}, so that score is not held out."
            for well in self.wells
            if well.was_trained_on
        ]
        if self.unmatched_facies:
            warnings.append(
                f"On {self.describe_wells()} the tree predicts {', '.join(self.unmatched_facies)}, "
                "which no label in this field matches, so those samples count as wrong. If the "
                "labels use other names or codes, rename them to match the tree."
            )
        if self.wells and not self.beats_baseline:
            warnings.append(
                f"On {self.describe_wells()} the tree does not beat the baseline, which names "
                f"every sample {self.baseline_facies}."
            )
        return warnings


def _divide(numerator: int, denominator: int) -> float | None:
    return numerator / denominator if denominator else None


def _has_training_rows(model: FaciesModel, well: Well, part: Well) -> bool:
    """Return whether `model` was fitted to depths of `part`, which is all or some of `well`."""
    well_key = normalise_well_name(well.name)
    for name in model.provenance.training_wells:
        if normalise_well_name(name) == well_key:
            return True
        match = _TRAINING_PART_PATTERN.fullmatch(name)
        if match and normalise_well_name(match["well"]) == well_key:
            top_depth = float(part.table[DEPTH].iloc[0])
            if round(top_depth, 1) < float(match["depth"]):
                return True
    return False


def list_trained_wells(model: FaciesModel, field: Field, role: Role) -> list[str]:
    """Return the names of the wells with `role` that `model` was fitted to. Reads no label."""
    pairs = zip(field.get_wells(role), list_whole_wells(field, role), strict=True)
    return [part.name for part, well in pairs if _has_training_rows(model, well, part)]


def evaluate_model(model: FaciesModel, field: Field, role: Role) -> ScoreReport | None:
    """Score the labelled rows that have a prediction. Return None if no well has `role`."""
    parts = field.get_wells(role)
    if not any(part.is_labelled for part in parts):
        return None
    # A well that is split between two roles is predicted whole: its GR percentiles depend on that.
    whole_wells = list_whole_wells(field, role)
    palette, baseline_facies = model.build_palette(field), model.provenance.baseline_facies
    is_baseline = np.array([facies.name == baseline_facies for facies in palette])
    pooled_matrix = np.zeros((len(palette), len(palette)), np.int64)
    has_provenance = bool(model.provenance.training_wells)
    scores, refused_wells = [], []
    for part, well in zip(parts, whole_wells, strict=True):
        try:
            predicted = model.map_to_palette(model.predict_well(well), field)
        except DataError as error:
            refused_wells.append(RefusedWell(part.name, str(error)))
            continue
        if well.holdout_depth is not None:
            predicted = predicted[well.table[DEPTH].isin(part.table[DEPTH])]
        actual = part.table[FACIES].array.codes
        is_scored = (actual >= 0) & (predicted >= 0)
        if not is_scored.any():
            reason = f"No row of {part.name} has a facies and {' and '.join(model.logs[:2])}"
            reason += f" with {model.selection.describe_rows()}." if model.selection else "."
            refused_wells.append(RefusedWell(part.name, reason))
            continue
        matrix = compute_confusion_matrix(actual[is_scored], predicted[is_scored], len(palette))
        pooled_matrix += matrix
        is_known = _has_training_rows(model, well, part)
        scores.append(
            WellScore(
                part.name,
                sample_count=int(matrix.sum()),
                correct_count=int(matrix.trace()),
                baseline_correct_count=int(matrix[is_baseline].sum()),
                was_trained_on=role != "training" and is_known,
                is_unseen=role == "training" and has_provenance and not is_known,
            )
        )
    unmatched_facies = tuple(
        palette[index].name
        for index in range(len(field.facies), len(palette))
        if pooled_matrix[:, index].any()
    )
    hidden_names = set() if role == "blind" else field.find_blind_only_facies()
    hidden_names -= {facies.name for facies in model.classes}
    is_shown = [facies.name not in hidden_names for facies in palette]
    return ScoreReport(
        role,
        tuple(compress(palette, is_shown)),
        pooled_matrix[np.ix_(is_shown, is_shown)],
        baseline_facies,
        tuple(scores),
        tuple(refused_wells),
        unmatched_facies,
    )
