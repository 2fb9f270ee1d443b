"""A tree with everything else that a prediction needs. It is what is scored, saved and exported."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cart import Tree
from cart.lowlevel import Array
from core.modeling.derivation import add_derived_logs
from core.modeling.preprocessing import Column, Preprocessing, get_column
from core.modeling.scales import ScalePair, get_scale
from core.modeling.settings import TreeSettings
from data.errors import DataError
from data.models.columns import ZONE
from data.models.facies import Facies
from data.models.field import Field, Well
from data.models.normalisation import GrReference
from data.models.row_selection import RowSelection


@dataclass(frozen=True)
class ModelInput:
    """A column that the tree splits on. `unit` is that of its thresholds, after preprocessing."""

    name: str
    unit: str


@dataclass(frozen=True)
class Provenance:
    """What a model was fitted to. A version 1 saved tree has no `training_wells` or `settings`."""

    training_wells: tuple[str, ...]
    settings: TreeSettings | None
    baseline_facies: str  # the name of the commonest training facies


@dataclass(frozen=True, eq=False, repr=False)
class FaciesModel:
    """Predicts the facies of a well from that well alone.

    Attributes
    ----------
    inputs
        One for each feature of `tree`.
    classes
        One for each class of `tree`.
    cache_key
        Differs whenever any other attribute does.
    """

    tree: Tree
    inputs: tuple[ModelInput, ...]
    preprocessing: Preprocessing
    classes: tuple[Facies, ...]
    provenance: Provenance
    title: str
    cache_key: Hashable

    @property
    def logs(self) -> tuple[str, ...]:
        return tuple(model_input.name for model_input in self.inputs)

    @property
    def units(self) -> dict[str, str]:
        return {model_input.name: model_input.unit for model_input in self.inputs}

    @property
    def gr_reference(self) -> GrReference | None:
        return self.preprocessing.gr_reference

    @property
    def selection(self) -> RowSelection:
        return self.preprocessing.selection

    def get_scales(self, field: Field) -> ScalePair:
        """Return the axes of the first two inputs on `field`, labelled with the model's units."""
        if len(self.logs) < 2 or ZONE in self.logs[:2]:
            raise DataError("A crossplot needs a tree whose first two columns are logs.")
        x_scale, y_scale = (
            get_scale(add_derived_logs(field), model_input.name).with_unit(model_input.unit)
            for model_input in self.inputs[:2]
        )
        return x_scale, y_scale

    def build_palette(self, field: Field) -> tuple[Facies, ...]:
        """Return the facies of `field`, so that its labels index it, then the other `classes`."""
        names = {facies.name for facies in field.facies}
        return *field.facies, *(facies for facies in self.classes if facies.name not in names)

    def map_to_palette(self, class_indices: Array, field: Field) -> Array:
        """Convert indices into `classes` to indices into `build_palette(field)`, keeping -1."""
        names = [facies.name for facies in self.build_palette(field)]
        return np.array([*(names.index(facies.name) for facies in self.classes), -1])[class_indices]

    def _predict_columns(self, columns: Mapping[str, Column]) -> Array:
        matrix = np.empty((len(columns[self.logs[0]]), len(self.logs)))
        is_blank = np.zeros(len(matrix), bool)
        for index, feature in enumerate(self.tree.features):
            column = columns[feature.name]
            if index < 2:
                is_blank |= pd.isna(column)
            if isinstance(column, pd.Categorical):  # recode the zones to the tree's categories
                codes = pd.Index(feature.categories).get_indexer(column.categories)
                column = np.append(codes, np.nan)[column.codes]
            matrix[:, index] = column
        class_indices = self.tree.class_index.take(self.tree.splits.find_leaves(matrix))
        return np.where(is_blank, -1, class_indices)

    def prepare_inputs(self, well: Well, *, keep_unselected: bool = False) -> pd.DataFrame:
        """Return a column for each input, preprocessed. Raises DataError if `well` lacks one.

        Rows outside `selection` are blank, unless `keep_unselected`.
        """
        columns = self.preprocessing.compute_columns(well, self.logs)
        inputs = pd.DataFrame({name: columns[name] for name in self.logs}, well.table.index)
        if keep_unselected or not self.selection:
            return inputs
        return inputs[self.selection.compute_mask(columns, len(inputs))].reindex(inputs.index)

    def predict_inputs(self, inputs: pd.DataFrame) -> Array:
        """Return each row's index into `classes`, or -1 where one of the first two is missing.

        The tree would route such a row too, but its facies would have no log behind it.
        """
        return self._predict_columns({name: get_column(inputs, name) for name in self.logs})

    def predict_well(self, well: Well) -> Array:
        """Return `predict_inputs(prepare_inputs(well))`. `well` is one of a field's `wells`."""
        columns = self.preprocessing.compute_columns(well, self.logs)
        is_selected = self.selection.compute_mask(columns, len(well.table))
        return np.where(is_selected, self._predict_columns(columns), -1)


def describe_inputs(tree: Tree, field: Field) -> tuple[ModelInput, ...]:
    """Return the features of `tree` with their units in `field`, or raise DataError."""
    inputs = []
    for feature in tree.features:
        if feature.categories is None:
            inputs.append(ModelInput(feature.name, field.get_log(feature.name).unit))
        elif feature.name == ZONE and field.has_zones:
            inputs.append(ModelInput(ZONE, ""))
        else:
            raise DataError(f"{field.title} has no categorical column called {feature.name}.")
    return tuple(inputs)
