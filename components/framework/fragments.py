"""Fragments: the pieces of a page, each built and sent only if the browser lacks it.

A fragment's key identifies its content in a cache that all visitors share. So a builder must
depend on nothing but its arguments, and every argument must have an unambiguous key.
"""

import hashlib
import json
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from plotly.io.json import to_json_plotly

from data.caching import add_discard_listener

type Fragments = dict[str, Fragment]
"""Fragments by target: "id" for an element's children, or "id.prop" for one of its props."""

type JsonPath = tuple[str | int, ...]

_PRIMITIVE_TYPES = frozenset({str, int, float, bool, bytes, range, type(None)})
_MAX_CACHE_BYTES = 24_000_000
_BYTES_PER_JSON_VALUE = 100
_CACHE_ENTRY_OVERHEAD = 500
_MEMO_ATTRIBUTE = "_encoded_cache_key"


@dataclass(frozen=True)
class Fragment:
    """A deferred call of a builder. Equal keys mean equal content."""

    key: str
    build: Callable[[], Any]

    def get_content(self) -> Any:
        """Return the content as JSON-compatible data. All visitors share it: never modify it."""
        return _build_fragment(self).content

    def get_element_paths(self) -> Mapping[str, JsonPath]:
        """Return the path in the content to the props of each component that has an id."""
        return _build_fragment(self).element_paths


class _BuiltFragment(NamedTuple):
    content: Any
    element_paths: Mapping[str, JsonPath]
    size: int  # estimated bytes


def _iterate_element_paths(content: Any, path: JsonPath = ()) -> Iterator[tuple[str, JsonPath]]:
    if isinstance(content, list):
        for index, child in enumerate(content):
            if isinstance(child, (list, dict)):
                yield from _iterate_element_paths(child, (*path, index))
    elif isinstance(content, dict) and "props" in content:
        props = content["props"]
        if "id" in props:
            yield props["id"], (*path, "props")
        yield from _iterate_element_paths(props.get("children"), (*path, "props", "children"))


# With `condition`, one thread builds a fragment while the rest of a class waits for it.
@cached(
    LRUCache(_MAX_CACHE_BYTES, getsizeof=attrgetter("size")),
    attrgetter("key"),
    condition=threading.Condition(),
)
def _build_fragment(fragment: Fragment) -> _BuiltFragment:
    text = to_json_plotly(fragment.build())
    content = json.loads(text)
    size = _CACHE_ENTRY_OVERHEAD + len(text) + _BYTES_PER_JSON_VALUE * text.count(",")
    return _BuiltFragment(content, dict(_iterate_element_paths(content)), size)


# An entry does not record which field its content came from.
add_discard_listener(lambda predicate: _build_fragment.cache_clear())


def _encode_items(items: Iterable[Any]) -> str:
    return ",".join(
        [repr(item) if type(item) in _PRIMITIVE_TYPES else _encode_value(item) for item in items]
    )


def _encode_value(value: Any) -> str:
    """Return a text that differs for any two values that could give different content."""
    if memoized := getattr(value, _MEMO_ATTRIBUTE, None):
        return str(memoized)
    if (cache_key := getattr(value, "cache_key", None)) is not None:
        encoded = f"{type(value).__name__}({_encode_items([cache_key])})"
        # A page passes the same few frozen dataclasses to most of its fragments.
        if is_dataclass(value) and hasattr(value, "__dict__"):
            vars(value)[_MEMO_ATTRIBUTE] = encoded
        return encoded
    if isinstance(value, (tuple, list)):
        return f"[{_encode_items(value)}]"
    if isinstance(value, Mapping):
        return f"{{{_encode_items(value)};{_encode_items(value.values())}}}"
    if isinstance(value, Enum):
        return f"{type(value).__name__}({_encode_items([value.value])})"
    if isinstance(value, np.generic):
        return _encode_items([value.item()])
    raise TypeError(
        f"A fragment argument of type {type(value).__qualname__} has no cache key. Pass "
        "primitives, tuples, lists, mappings, enums, or values with a `cache_key` attribute."
    )


@cache
def _get_builder_name(builder: Callable[..., Any]) -> str:
    module_name, name = getattr(builder, "__module__", ""), getattr(builder, "__qualname__", "")
    if getattr(sys.modules.get(module_name), name, None) is not builder:
        raise TypeError(
            f"The fragment builder {builder!r} is not a module-level function or class, so it "
            "could hold state that its name does not identify."
        )
    return f"{module_name}.{name}"


def create_fragment[**Parameters](
    builder: Callable[Parameters, object], /, *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Fragment:
    """Return the fragment whose content is `builder(*args, **kwargs)`.

    Raises TypeError if `builder` is not defined at module level, or an argument has no cache key.
    """
    identity = (
        f"{_get_builder_name(builder)}({_encode_items([*args, *kwargs.values()])}){[*kwargs]}"
    )
    key = hashlib.blake2s(identity.encode(), digest_size=12).hexdigest()
    return Fragment(key, partial(builder, *args, **kwargs))


def create_static_fragment(content: object) -> Fragment:
    """Return a fragment of plain data, which costs nothing to build."""
    return create_fragment(_return_content, content)


def _return_content(content: object) -> object:
    return content
