import numpy as np
import pytest

import cart
from tests.helpers.brute_force import generate_blobs

X, y = generate_blobs(2000)


def test_probabilities_are_vote_proportions_and_accuracy_exceeds_one_tree():
    ensemble = cart.BaggingClassifier(n_estimators=25).fit(X[:1000], y[:1000])
    predictions = np.array([estimator.predict(X) for estimator in ensemble.estimators_])
    vote_counts = np.array([np.bincount(votes, minlength=4) for votes in predictions.T])
    assert ensemble.predict_proba(X) == pytest.approx(vote_counts / 25)
    assert all(estimator.tree_.weight[0] == 1000 for estimator in ensemble.estimators_)
    single_tree = cart.DecisionTreeClassifier().fit(X[:1000], y[:1000])
    assert ensemble.score(X[1000:], y[1000:]) > single_tree.score(X[1000:], y[1000:]) + 0.03


def test_probabilities_depend_on_random_state_and_not_on_n_jobs():
    serial, parallel, reseeded = (
        cart.BaggingClassifier(None, 8, random_state, n_jobs).fit(X, y).predict_proba(X)
        for random_state, n_jobs in [(1, 1), (1, 2), (2, 2)]
    )
    assert (serial == parallel).all()
    assert (serial != reseeded).any()
