"""The rows of some wells that a model predicts, as the points of a crossplot."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cart.lowlevel import Array
from core.modeling.facies_model import FaciesModel
from core.modeling.point_groups import group_values
from core.modeling.samples import build_feature_matrix
from data.cache_keys import FieldsCacheKey
from data.errors import DataError
from data.models.columns import FACIES, WELL
from data.models.facies import Facies
from data.models.field import Field


class PredictedPoints(NamedTuple):
    """The first two inputs and the prediction of each row that has one."""

    matrix: Array
    facies: Array  # indices into `model.build_palette(field)`
    rows: dict[str, Array]  # a mask of each accepted well's predicted rows, by its name
    errors: list[str]  # why each other well was refused


@dataclass(frozen=True)
class PointSource(FieldsCacheKey):
    """A model, and the wells of `field` to apply it to."""

    model: FaciesModel
    field: Field
    well_names: tuple[str, ...]

    @cached_property
    def points(self) -> PredictedPoints:
        matrices, facies, rows, errors = [np.zeros((0, 2))], [np.zeros(0, int)], {}, []
        for name in self.well_names:
            try:
                inputs = self.model.prepare_inputs(self.field.get_well(name))
            except DataError as error:
                errors.append(str(error))
                continue
            predicted = self.model.map_to_palette(self.model.predict_inputs(inputs), self.field)
            rows[name] = mask = predicted >= 0
            matrices.append(build_feature_matrix(inputs, self.model.logs[:2])[mask])
            facies.append(predicted[mask])
        return PredictedPoints(np.concatenate(matrices), np.concatenate(facies), rows, errors)

    def group_points(self, column: str) -> tuple[list[Facies], Array]:
        """Return the groups of `points` by `column`, and each point's index into them."""
        if column == FACIES:
            palette = self.model.build_palette(self.field)
            codes, indices = np.unique(self.points.facies, return_inverse=True)
            return [palette[code] for code in codes], indices
        values = [np.zeros(0)]
        for index, well in enumerate(self.field.wells):
            if (mask := self.points.rows.get(well.name)) is None:
                continue
            if column == WELL:
                values.append(np.full(mask.sum(), index))
            else:
                values.append(build_feature_matrix(well.table, (column,))[mask, 0])
        return group_values(self.field, column, np.concatenate(values))
