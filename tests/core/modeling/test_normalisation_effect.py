import pytest

from core.modeling.derivation import add_derived_logs
from core.modeling.experiment import Experiment
from core.modeling.normalisation_effect import ScoreChange, compare_validation_scores
from core.modeling.settings import TreeSettings
from data.datasets.teaching import generate_teaching_field
from data.readers.gr_normalisation import normalise_field
from data.readers.overrides import ImportOverrides


@pytest.mark.parametrize("max_depth", [1, 3, 8, 20, None])
@pytest.mark.parametrize("logs", [("GR", "RHOB"), ("VSH_GR", "ND_SEP")])
@pytest.mark.parametrize("settings", [TreeSettings(), TreeSettings(ccp_alpha=0.002)])
def test_scores_equal_those_of_the_truncated_full_trees(max_depth, logs, settings):
    field = generate_teaching_field(0, 400)
    fields = field, normalise_field(field, ImportOverrides(), [])
    before, after = (Experiment(add_derived_logs(item), logs, settings) for item in fields)
    scores = (item.get_cart_tree(max_depth).compute_score("validation") for item in (before, after))
    assert compare_validation_scores(after, max_depth) == ScoreChange(*scores)
