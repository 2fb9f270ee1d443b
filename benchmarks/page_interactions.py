"""The interactions that benchmarks.latency times on each page, in order."""

from typing import Literal, NamedTuple

from playwright.sync_api import Page


class Interaction(NamedTuple):
    """`target` is a CSS selector for "click_element", and otherwise an accessible name."""

    kind: Literal["click_button", "click_element", "slide", "toggle", "select", "type"]
    target: str
    value: str | float | None = None


def perform_interaction(page: Page, interaction: Interaction) -> None:
    kind, target, value = interaction
    match kind:
        case "click_button":
            page.get_by_role("button", name=target).and_(page.locator(".button")).first.click()
        case "click_element":
            page.locator(target).first.click(force=True)
        case "slide":
            page.get_by_role("slider", name=target).first.fill(str(value))
        case "toggle":
            page.get_by_label(target, exact=True).click()
        case "select":
            page.get_by_label(target, exact=True).select_option(value)
        case "type":
            page.get_by_label(target, exact=True).fill(str(value))
            page.keyboard.press("Enter")


def is_available(page: Page, interaction: Interaction) -> bool:
    """Two buttons depend on the field: it may have no blind well, or no single-sample leaf."""
    if not interaction.target.startswith(("Open the blind", "Zoom to")):
        return True
    return page.get_by_role("button", name=interaction.target, disabled=False).count() > 0


def create_clicks(*button_names: str) -> list[Interaction]:
    return [Interaction("click_button", name) for name in button_names]


def create_step_click(step: str) -> Interaction:
    return Interaction("click_element", f".steps [data-key={step}]")


TYPE_THRESHOLD = Interaction("type", "Value of the selected GR cutoff", 71)
FILTER_INTERACTIONS = (
    Interaction("select", "Add a filter", "GR"),
    Interaction("type", "Maximum GR", 140),
)

INTERACTIONS_BY_PATH = frozendict(
    {
        "/?round=1": [
            *create_clicks("Score", "Round 2", "Score", "Try again", "Round 3", "Score", "Round 4"),
            Interaction("slide", "Tree depth", 6),
            *create_clicks("Score"),
        ],
        "/?v=1": [
            TYPE_THRESHOLD,
            *create_clicks("Split a box", "Switch to", "Remove this", "Undo", "Redo"),
            *create_clicks("Zoom in", "Fit the", "Score", "Show the best", "Validation"),
            Interaction("slide", "Tree depth", 21),
            *create_clicks("CART's tree", "Next rules"),
            Interaction("click_element", "[data-side=cart] .area"),
            *create_clicks("Well tracks"),
            Interaction("click_element", ".tracks"),
            *create_clicks("Narrow the depth", "Depth chart", "Reset"),
            Interaction("toggle", "Mark errors"),
            Interaction("select", "Y axis", "NPHI"),
            Interaction("select", "Impurity", "entropy"),
            Interaction("type", "Leaf size", 7),
            Interaction("type", "Pruning", 0.0003),
            Interaction("select", "Scoring", "balanced"),
            Interaction("select", "Depth curve", "wells"),
            Interaction("toggle", "DTC"),
            *FILTER_INTERACTIONS,
            *create_clicks("Open the blind"),
        ],
        "/learn/1": [Interaction("slide", "Samples of", 30), TYPE_THRESHOLD],
        "/learn/2": [
            *create_clicks("Next"),
            Interaction("click_element", ".switch :last-child"),
            Interaction("toggle", "Density in kg/m³"),
        ],
        "/learn/3": [TYPE_THRESHOLD],
        "/learn/4": [
            *create_clicks("Next"),
            Interaction("click_element", ".area"),
            Interaction("click_element", ".tracks"),
        ],
        "/learn/5": [
            *create_clicks("Zoom to a sliver"),
            Interaction("slide", "Tree depth", 9),
            Interaction("slide", "Leaf size", 2),
            Interaction("slide", "Pruning", 6),
            *create_clicks("Open the blind"),
        ],
        "/learn/6": [
            Interaction("toggle", "Add a log of pure noise"),
            Interaction("toggle", "Use every log"),
            Interaction("slide", "Tree depth", 12),
        ],
        "/learn/7": [
            *create_clicks("Regrow", "Let 100 trees vote"),
            Interaction("slide", "Trees", 40),
        ],
        "/learn/8": [
            Interaction("select", "Predict", "DTC"),
            Interaction("slide", "Tree depth", 21),
        ],
        "/learn/9": [
            Interaction("slide", "Tree depth", 8),
            *create_clicks("A rare facies"),
            Interaction("toggle", "Balance the facies"),
        ],
        "/wells": [
            Interaction("slide", "Tree depth", 6),
            Interaction("toggle", "NPHI"),
            Interaction("select", "Y axis", "DTC"),
            *create_clicks("Scores by well", "Leave out each well in turn", "Open the blind wells"),
            *map(create_step_click, ("wells", "export")),
            Interaction("type", "Minimum bed thickness (m)", 1),
        ],
    }
)

# On the Wells page, after uploading the real wells and `TOPS_TABLE`.
OVERRIDE_INTERACTIONS = (
    Interaction("select", "Well for Troll 8", "well:31/6-8"),
    *create_clicks("Remove 31_3-1.las", "Undo"),
    create_step_click("curves"),
    Interaction("type", "Name for Marl", "Limestone"),
    Interaction("select", "What ROPA is", "ignore"),
    *create_clicks("Apply to all"),
    create_step_click("model"),
    Interaction("toggle", "Lower"),
    Interaction("select", "Add a filter", "GR"),
    Interaction("type", "Maximum GR", 150),
    Interaction("toggle", "Leave out bad hole"),
    create_step_click("wells"),
    Interaction("select", "Role of 16/5-3", "blind"),
    Interaction("type", "Top of 16/2-6", 900),
    Interaction("toggle", "Normalise GR well by well"),
)

# Synthetic tops. The last name matches no well until it is paired.
TOPS_TABLE = "Well,Formation,Top (m)\n" + "".join(
    f"{well},Upper,400\n{well},Lower,1200\n" for well in ("16/2-6", "16/2-16", "31/3-2", "Troll 8")
)
