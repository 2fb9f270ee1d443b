"""Text for depths. `symbol` is "m", or "" if the files do not state the unit."""


def format_depth(value: float, symbol: str, format_spec: str = "g") -> str:
    """Return `value` followed by `symbol`, if there is one."""
    return f"{value:{format_spec}} {symbol}".rstrip()


def format_depth_heading(title: str, symbol: str) -> str:
    """Return `title` with its unit in brackets."""
    return f"{title} ({symbol or 'unit not stated'})"
