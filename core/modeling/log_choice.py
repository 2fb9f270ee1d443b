"""Choose the two logs of a crossplot when the preferred ones cannot be used."""

import numpy as np

from core.modeling.samples import DEFAULT_LOGS, select_samples
from data.caching import cache_results
from data.errors import DataError
from data.models.columns import FACIES
from data.models.field import SCORED_ROLES, Field


@cache_results(8)
def _find_best_covered_pair(field: Field) -> tuple[str, str] | None:
    """Return the two measured logs that share the most labelled rows, and some in each role.

    Auxiliary logs are used only if no other pair exists. A tie goes to the field's first logs.
    """
    derived_names = {item.name for item in field.derived_logs}
    logs = [log for log in field.logs if log.name not in derived_names]
    names = [log.name for log in logs]
    counts = np.zeros((len(SCORED_ROLES), len(logs), len(logs)))
    for role_counts, role in zip(counts, SCORED_ROLES, strict=True):
        for well in field.get_wells(role):
            is_present = well.table[names].notna().to_numpy()[well.table[FACIES].notna()]
            role_counts += is_present.T.astype(np.float32) @ is_present.astype(np.float32)
    coverage = np.triu(counts.sum(axis=0) * counts.all(axis=0), 1)
    is_suggested = np.array([not log.is_auxiliary for log in logs], int)
    for min_suggested_count in 2, 1, 0:
        scores = coverage * (np.add.outer(is_suggested, is_suggested) >= min_suggested_count)
        if scores.any():
            x_index, y_index = divmod(int(scores.argmax()), len(logs))
            return names[x_index], names[y_index]
    return None


def _explain_unplayable_logs(field: Field, logs: tuple[str, str]) -> str:
    """Return why `logs` lack training or validation rows, or "" if they have both."""
    names = {log.name for log in field.logs}
    if missing_names := [name for name in logs if name not in names]:
        return f"The wells have no {' or '.join(missing_names)}."
    try:
        for role in SCORED_ROLES:
            select_samples(field, logs, role)
    except DataError as error:
        return str(error)
    return ""


def find_playable_logs(field: Field, preferred: tuple[str, str] = DEFAULT_LOGS) -> tuple[str, str]:
    """Return `preferred`, DEFAULT_LOGS or the best-covered pair: the first that can be scored."""
    for pair in preferred, DEFAULT_LOGS:
        if pair[0] != pair[1] and not _explain_unplayable_logs(field, pair):
            return pair
    if best_pair := _find_best_covered_pair(field):
        return best_pair
    if len(field.logs) - len(field.derived_logs) < 2:
        raise DataError(f"{field.title} needs two logs to be played on.")
    raise DataError(_explain_unplayable_logs(field, (field.logs[0].name, field.logs[1].name)))


def describe_log_choice(field: Field, logs: tuple[str, ...]) -> str:
    """Return why the first two of `logs` replace DEFAULT_LOGS, or "" if that is not why."""
    reason = _explain_unplayable_logs(field, DEFAULT_LOGS)
    if not reason or logs[:2] != _find_best_covered_pair(field):
        return ""
    return f"{reason} {logs[0]} and {logs[1]} are used, as the best-covered pair of logs."
