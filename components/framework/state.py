"""The base of a page's state."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from components.framework.actions import action_handler
from components.framework.query_parameters import QueryParameters
from core.errors import InvalidActionError


@dataclass(frozen=True)
class PageState[Params: QueryParameters, Option: str]:
    """State that the URL stores in `params`.

    `Option` is a Literal of the attributes of `params` that a control may set with no other
    effect. A subclass lists the same names at run time: `option_names = get_args(Option)`.
    """

    option_names: ClassVar[tuple[str, ...]] = ()

    params: Params

    def with_params(self, **changes: Any) -> Self:
        return replace(self, params=self.params.with_changes(**changes))

    @action_handler
    def set_option(self, value: Any, option: Option) -> Self:
        if option not in self.option_names:
            raise InvalidActionError(f"Unknown option {option[:40]!r} for this page.")
        return self.with_params(**{option: value})
