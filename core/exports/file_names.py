"""File names that are valid on every operating system, and keep their non-ASCII letters."""

import re


def sanitize_file_name(name: str) -> str:
    """Replace spaces and slashes by "_", and drop other ASCII symbols and control characters."""
    name = "".join(filter(str.isprintable, re.sub(r"[\s/\\]+", "_", name)))
    return re.sub(r"[^\w.\-\x80-\U0010ffff]", "", name).strip("._")
