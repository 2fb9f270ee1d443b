"""The docstrings of the public API are complete, and their examples run."""

import doctest
import inspect
import re

import pytest

import cart


def iterate_public_callables():
    for name in cart.__all__:
        member = getattr(cart, name)
        if inspect.isfunction(member):
            yield member
        elif not issubclass(member, Exception):
            yield member
            for method_name, method in inspect.getmembers(member, callable):
                if not method_name.startswith("_"):
                    yield method


@pytest.mark.parametrize(
    "member", list(dict.fromkeys(iterate_public_callables())), ids=lambda item: item.__qualname__
)
def test_docstring_documents_every_parameter(member):
    headings = re.findall(r"^(?:\*\*(\w+)|([\w, ]+) : .*)$", inspect.getdoc(member), re.MULTILINE)
    documented_names = {name for heading in headings for name in "".join(heading).split(", ")}
    assert set(inspect.signature(member).parameters) - {"self"} <= documented_names


@pytest.mark.parametrize(
    "name", [name for name in cart.__all__ if ">>>" in getattr(cart, name).__doc__]
)
def test_docstring_example_gives_its_output(name):
    docstring = getattr(cart, name).__doc__
    example = doctest.DocTestParser().get_doctest(docstring, dict(vars(cart)), name, None, None)
    assert doctest.DocTestRunner().run(example).failed == 0
