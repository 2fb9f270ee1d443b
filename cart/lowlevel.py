"""The interface that the Cutoffs application uses in addition to the public API.

These functions take encoded input and skip the estimators' conversion of X and y: a float matrix
of shape (n_samples, n_features), a `Feature` for each column, and a `Target`. Unlike the names in
`cart.__all__`, they may change between releases.
"""

from cart._construction import SplitNode, build_tree, extract_split_nodes
from cart._estimators import wrap_tree
from cart._features import Feature
from cart._growth import CandidateSplits, GrowthParameters, find_candidate_splits, grow_tree
from cart._impurity import compute_proportions
from cart._inspection import score_held_out_groups
from cart._metrics import NodeLosses, compute_confusion_matrix
from cart._optimal import find_optimal_tree
from cart._pruning import PruningPath, compute_pruning_path
from cart._rules import format_exact, get_node_rule, get_split_condition, iterate_rules
from cart._serialization import decode_document, encode_document
from cart._splits import Splits
from cart._targets import Target, encode_class_labels
from cart._tree_estimator import compute_node_losses
from cart.kernels import Array

__all__ = [
    "Array",
    "CandidateSplits",
    "Feature",
    "GrowthParameters",
    "NodeLosses",
    "PruningPath",
    "SplitNode",
    "Splits",
    "Target",
    "build_tree",
    "compute_confusion_matrix",
    "compute_node_losses",
    "compute_proportions",
    "compute_pruning_path",
    "decode_document",
    "encode_class_labels",
    "encode_document",
    "extract_split_nodes",
    "find_candidate_splits",
    "find_optimal_tree",
    "format_exact",
    "get_node_rule",
    "get_split_condition",
    "grow_tree",
    "iterate_rules",
    "score_held_out_groups",
    "wrap_tree",
]
