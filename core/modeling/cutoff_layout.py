"""A layout is a player's cutoffs, as nested split nodes. Edit, format and parse one.

A path names a node by the answers that lead to it: "" is the root, and "yn" is yes (left) and
then no (right).
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cart import Tree
from cart.lowlevel import SplitNode, format_exact
from core.errors import InvalidActionError

type Layout = SplitNode | None

MAX_CUTOFFS = 31
MAX_LEVELS = 12

_SPLIT_TOKEN = re.compile(r"[xy]-?[0-9.]{1,30}(e[-+]?\d+)?")


class LayoutLimits(NamedTuple):
    """The largest layout that a player may build."""

    max_cutoffs: int = MAX_CUTOFFS
    max_levels: int = MAX_LEVELS


DEFAULT_LIMITS = LayoutLimits()


def iterate_splits(layout: Layout, path: str = "") -> Iterator[tuple[str, SplitNode]]:
    """Yield the path and the node of each split, in preorder."""
    if layout:
        yield path, layout
        yield from iterate_splits(layout.left, path + "y")
        yield from iterate_splits(layout.right, path + "n")


def count_cutoffs(layout: Layout) -> int:
    return sum(1 for _ in iterate_splits(layout))


def count_levels(layout: Layout) -> int:
    return max((len(path) + 1 for path, _ in iterate_splits(layout)), default=0)


def validate_layout(layout: Layout, limits: LayoutLimits = DEFAULT_LIMITS) -> Layout:
    """Return `layout`, or raise InvalidActionError if it exceeds `limits`."""
    if count_cutoffs(layout) > limits.max_cutoffs:
        raise InvalidActionError(
            f"The most cutoffs allowed is {limits.max_cutoffs}. Remove one first."
        )
    if count_levels(layout) > limits.max_levels:
        raise InvalidActionError(
            f"Cutoffs may be {limits.max_levels} deep at most. Split another box."
        )
    return layout


def get_split(layout: Layout, path: str) -> SplitNode:
    if split := dict(iterate_splits(layout)).get(path):
        return split
    raise InvalidActionError("That cutoff is no longer there.")


def replace_subtree(layout: Layout, path: str, subtree: Layout) -> Layout:
    """Return `layout` with `subtree` at `path`."""
    if not path:
        return subtree
    if layout is None:
        raise InvalidActionError("That box is no longer there.")
    if path[0] == "y":
        return replace(layout, left=replace_subtree(layout.left, path[1:], subtree))
    return replace(layout, right=replace_subtree(layout.right, path[1:], subtree))


def map_splits(layout: Layout, transform: Callable[[SplitNode], SplitNode]) -> Layout:
    """Return `layout` with the feature and threshold of each split changed by `transform`."""
    if layout is None:
        return None
    left, right = map_splits(layout.left, transform), map_splits(layout.right, transform)
    return replace(transform(layout), left=left, right=right)


def find_node(tree: Tree, path: str) -> int:
    """Return the node at `path`, or the leaf at which `tree` ends before the path does."""
    node = 0
    for answer in path:
        if not (left_child := int(tree.splits.left[node])):
            break
        node = left_child if answer == "y" else left_child + 1
    return node


def get_node_path(tree: Tree, node: int) -> str:
    edges = pairwise(tree.splits.get_path_nodes(node))
    return "".join("y" if tree.splits.left[parent] == child else "n" for parent, child in edges)


def format_layout(layout: Layout) -> str:
    """Write `layout` in preorder, with `o` for a leaf: `x68_y2.41_o_o_o`."""
    if layout is None:
        return "o"
    token = f"{'xy'[layout.feature]}{format_exact(layout.threshold)}"
    return f"{token}_{format_layout(layout.left)}_{format_layout(layout.right)}"


@lru_cache(1024)  # a request parses its layout several times
def parse_layout(text: str) -> Layout:
    """Invert `format_layout`. Raises ValueError if `text` is malformed or over the limits."""
    tokens = iter(text.split("_", 2 * MAX_CUTOFFS + 1))

    def parse_subtree() -> Layout:
        token = next(tokens, "")
        if token == "o":
            return None
        if not _SPLIT_TOKEN.fullmatch(token) or not math.isfinite(float(token[1:])):
            found = repr(token[:40]) if token else "nothing"
            raise ValueError(f"Expected a cutoff such as x68, or o for a box, but found {found}.")
        return SplitNode("xy".index(token[0]), float(token[1:]), parse_subtree(), parse_subtree())

    layout = parse_subtree()
    if (extra_token := next(tokens, None)) is not None:
        raise ValueError(f"The tree is complete, but {extra_token[:40]!r} follows it.")
    return validate_layout(layout)
