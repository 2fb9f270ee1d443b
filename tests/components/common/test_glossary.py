"""The glossary's terms are found in text."""

import pytest

from components.common.glossary import link_terms, load_glossary


@pytest.mark.parametrize("entry", load_glossary(), ids=lambda entry: entry.title)
def test_each_term_is_linked_by_its_own_title(entry):
    _, term, *_ = link_terms(f"The {entry.title.lower()}.")
    assert term.title == entry.title
