"""Numbers as text."""

import math


def format_percent(fraction: float, decimals: int = 1) -> str:
    """Format with halves rounded up, as the browser's live score does."""
    steps = 10**decimals
    return f"{math.floor(100 * steps * fraction + 0.5 + 1e-7) / steps:.{decimals}f}%"


def format_share(fraction: float) -> str:
    """Format as a whole percentage that is "0%" only for zero."""
    return "<1%" if 0 < fraction < 0.005 else f"{fraction:.0%}"


def format_percentage_points(difference: float) -> str:
    return f"{100 * difference:+z.1f}".replace("-", "−")


def format_count(count: int, singular: str, plural: str = "") -> str:
    """Return `count` with its noun. `plural` defaults to `singular` with an s."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
