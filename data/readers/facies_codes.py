"""Give each facies of an imported field the code that it has in the user's files."""

from collections.abc import Collection, Mapping

from data.models.facies import assign_codes, parse_code
from data.models.names import compute_natural_sort_key


def resolve_facies_codes(
    facies_by_label: Mapping[str, str],
    legend_codes: Mapping[str, int],
    training_labels: Collection[str],
) -> dict[str, int]:
    """Return the code of each facies that inherits one from its labels, by facies name.

    Parameters
    ----------
    facies_by_label
        The name of each label in the files after renames and merges, or "" if it is left out.
    legend_codes
        The code of each label that a legend named.
    training_labels
        Text labels among these are numbered first, so that no other well changes their codes.
    """
    labels = sorted(facies_by_label, key=compute_natural_sort_key)
    explicit_labels = [
        label for label in labels if label in legend_codes or parse_code(label) is not None
    ]
    label_codes = assign_codes(explicit_labels, legend_codes)
    for group in [label for label in labels if label in training_labels], labels:
        label_codes = assign_codes([*dict.fromkeys([*label_codes, *group])], label_codes)

    codes: dict[str, int] = {}
    # A merge keeps the code of the label that was merged into, or else the lowest.
    for label in sorted(labels, key=lambda old: (facies_by_label[old] != old, label_codes[old])):
        name = facies_by_label[label]
        is_recoded = name != label and parse_code(name) is not None
        if name and not is_recoded:
            codes.setdefault(name, label_codes[label])
    return codes
