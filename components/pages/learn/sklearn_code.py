"""The scikit-learn code that reproduces a lesson's tree."""

from collections.abc import Iterable

_DEFAULT_PARAMETERS = frozendict(criterion="gini", min_samples_leaf=1, ccp_alpha=0)


def format_sklearn_code(
    logs: Iterable[str],
    *extra_lines: str,
    estimator_name: str = "DecisionTreeClassifier",
    target_name: str = "FACIES",
    **parameters: object,
) -> str:
    """Return code that fits a tree, omitting `parameters` that are None or at their default."""
    arguments = ", ".join(
        f"{name}={value!r}"
        for name, value in parameters.items()
        if value != _DEFAULT_PARAMETERS.get(name)
    )
    lines = [
        f"X, y = train[{list(logs)!r}], train[{target_name!r}]",
        f"tree = {estimator_name}({arguments})",
        "tree.fit(X, y)",
        *extra_lines,
    ]
    return "\n".join(lines)
