"""The base of the Dash components that assets/js renders."""

from typing import Any, ClassVar

from dash.development.base_component import Component


class CustomComponent(Component):
    """A component that the JavaScript function with the name of the subclass renders.

    This sets private attributes of Dash's Component, so pyproject.toml bounds Dash's version.
    """

    _namespace = "cutoffs"
    prop_names: ClassVar[tuple[str, ...]]

    def __init__(self, **props: Any) -> None:
        self._type = type(self).__name__
        self._prop_names = self.available_properties = ["id", *self.prop_names]
        self._valid_wildcard_attributes: list[str] = []
        self.available_wildcard_properties: list[str] = []
        super().__init__(**{name: value for name, value in props.items() if value is not None})
