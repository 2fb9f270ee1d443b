import pytest

from core.fields import load_field
from core.modeling.experiment import Experiment
from core.modeling.samples import DEFAULT_LOGS


@pytest.fixture
def experiment():
    return Experiment(load_field("teaching"), DEFAULT_LOGS)
