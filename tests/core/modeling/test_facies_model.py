import pytest

from core.modeling.experiment import Experiment
from data.errors import DataError
from tests.helpers.small_fields import predict_names, read_three_wells


def test_row_without_one_of_the_first_two_logs_is_blank(tmp_path):
    field = read_three_wells(tmp_path)
    model = Experiment(field, ("GR", "RHOB")).get_cart_tree(1).model
    assert predict_names(model, field.get_well("C")) == ["Sand", "Shale", ""]


def test_gap_is_routed_but_a_well_without_the_log_is_refused_by_name(tmp_path):
    field = read_three_wells(tmp_path)
    model = Experiment(field, ("GR", "RHOB", "NPHI")).get_cart_tree(1).model
    assert predict_names(model, field.get_well("B")) == ["Sand", *["Shale"] * 4]
    with pytest.raises(DataError, match="C has no NPHI"):
        model.predict_well(field.get_well("C"))


@pytest.mark.parametrize("is_field_normalised", [False, True])
@pytest.mark.parametrize(("normalise_gr", "second_facies"), [(False, "Shale"), (True, "Sand")])
def test_model_applies_its_own_preprocessing_on_any_field(
    tmp_path, is_field_normalised, normalise_gr, second_facies
):
    training_field = read_three_wells(tmp_path, normalise_gr=normalise_gr)
    model = Experiment(training_field, ("GR", "RHOB")).get_cart_tree(1).model
    well = read_three_wells(tmp_path, normalise_gr=is_field_normalised).get_well("B")
    assert predict_names(model, well)[1] == second_facies
