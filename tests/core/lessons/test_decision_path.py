"""Choosing a sample, and tracing it through the tree."""

from core.lessons import decision_path
from core.lessons.decision_path import Sample
from core.modeling.experiment import Experiment
from tests.helpers.small_fields import read_csv_field


def test_the_sample_nearest_to_a_training_point_is_that_point(experiment):
    point = tuple(experiment.get_samples().matrix[17].tolist())
    assert decision_path.find_sample_near_point(experiment, point).values == point


def test_the_sample_nearest_to_a_depth_has_the_logs_of_that_row(experiment):
    samples = experiment.get_samples("validation")
    sample, depth = decision_path.find_sample_near_depth(experiment, samples.depths[17] + 0.001)
    assert (sample.values, depth) == (tuple(samples.matrix[17]), samples.depths[17])


def test_the_two_sides_of_the_zone_split_partition_the_training_samples(experiment):
    paths = [
        decision_path.trace_decision_path(experiment, Sample((60.0, 2.4), zone))
        for zone in decision_path.list_zones(experiment)
    ]
    counts = {path.meets_zone_condition: path.subtree.tree.sample_count[0] for path in paths}
    assert counts[True] + counts[False] == len(experiment.get_samples())


def test_picked_depth_is_in_the_plotted_one_of_several_validation_wells(tmp_path):
    rows = "A,1,10,2.3,Sand\nA,2,90,2.3,Shale\nB,1,20,2.3,Sand\nB,2,80,2.3,Shale\nC,9,30,2.3,Sand\n"
    roles = {"B": "validation", "C": "validation"}
    field = read_csv_field(tmp_path, f"WELL,DEPTH,GR,RHOB,FACIES\n{rows}", well_roles=roles)
    sample, depth = decision_path.find_sample_near_depth(Experiment(field, ("GR", "RHOB")), 9)
    assert (sample.values, depth) == ((80, 2.3), 2)
