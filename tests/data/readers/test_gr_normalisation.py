import pytest

from core.modeling.experiment import Experiment
from core.modeling.normalisation_effect import ScoreChange, compare_validation_scores
from core.modeling.saved_trees import deserialize_model, serialize_model
from data.errors import DataError
from data.models.normalisation import GrReference
from data.storage.serialization import deserialize_field, serialize_field
from tests.helpers.small_fields import create_overburden_table, read_csv_field

TABLE = create_overburden_table()
LOGS = ("GR", "RHOB")


@pytest.mark.parametrize(
    ("settings", "expected_score"),
    [({}, 0.5), ({"gr_zone": "pay"}, 1), ({"gr_top": 20}, 1), ({"gr_top": 20, "gr_base": 29}, 1)],
)
def test_a_reference_zone_or_interval_keeps_the_overburden_out(tmp_path, settings, expected_score):
    field = read_csv_field(tmp_path, TABLE, normalise_gr=True, **settings)
    change = compare_validation_scores(Experiment(field, LOGS), 1)
    assert change == ScoreChange(1, expected_score)
    assert change.is_worse == (not settings)
    if settings:
        assert field.get_well("B").table["GR"][20:22].tolist() == [20, 100]


def test_key_well_gives_the_reference_and_is_stored_and_saved(tmp_path):
    table = TABLE + "\nC,1,5,2.3,Pay,Sand\nC,2,50,2.3,Pay,Shale"
    settings = {"normalise_gr": True, "gr_zone": "Pay", "gr_top": 0, "gr_key_well": "b"}
    field = read_csv_field(tmp_path, table, **settings)
    reference = field.gr_reference
    assert (reference.low, reference.high, reference.key_well) == (30, 110, "B")
    assert deserialize_field(serialize_field(field)).gr_reference == reference
    content = serialize_model(Experiment(field, LOGS).get_cart_tree(1).model)
    assert deserialize_model(content, "tree.json", field).gr_reference == reference


def test_a_well_without_the_reference_zone_is_not_normalised_or_predicted(tmp_path):
    table = TABLE + "\nC,1,5,2.3,Cover,\nC,2,50,2.3,Cover,"
    field = read_csv_field(tmp_path, table, normalise_gr=True, gr_zone="Pay")
    assert not field.get_well("C").has_log("GR")
    with pytest.raises(DataError, match="C has no GR within zone Pay"):
        Experiment(field, LOGS).get_cart_tree(1).model.predict_well(field.get_well("C"))


@pytest.mark.parametrize("zone", ["", "Cover"])
def test_a_depth_range_changes_no_normalised_value_or_prediction(tmp_path, zone):
    table = TABLE.replace(",400,", ",300,", 5).replace(",100,2.3,Cover", ",10,2.3,Cover", 5)
    whole = read_csv_field(tmp_path, table, normalise_gr=True, gr_zone=zone)
    model = Experiment(whole, LOGS).get_cart_tree(1).model
    expected = whole.get_well("B").table["GR"][30:].tolist()
    for normalise in False, True:
        field = read_csv_field(
            tmp_path, table, normalise_gr=normalise, gr_zone=zone, top_depths={"B": 30}
        )
        well = deserialize_field(serialize_field(field)).get_well("B")
        assert model.prepare_inputs(well)["GR"].tolist() == expected
    assert well.table["GR"].tolist() == expected


def test_a_reference_pinned_by_release_0_1_still_uses_the_cropped_log(tmp_path):
    settings = {"normalise_gr": True, "gr_reference": GrReference(0, 50), "top_depths": {"B": 30}}
    assert set(read_csv_field(tmp_path, TABLE, **settings).get_well("B").table["GR"]) == {0, 50}
