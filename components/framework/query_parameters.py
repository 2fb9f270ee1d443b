"""Page state to and from the query of a URL: the link format of docs/formats.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self
from urllib.parse import unquote, urlencode

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from data.cache_keys import FieldsCacheKey

LINK_VERSION = "1"
"""The version of a link with no newer parameter. Each link has the lowest version that it can."""

_READABLE_VERSIONS = (LINK_VERSION, "2")


@dataclass(frozen=True)
class UrlName:
    """A field's name in the URL. It is part of the link format, unlike the attribute's name."""

    name: str
    version: int = 1  # of the link format that introduced it


def _unquote_match(match: re.Match[str]) -> str:
    return unquote(match[0])


def _split_commas(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [re.sub("%2C|%25", _unquote_match, item) for item in value.split(",")] if value else ()


CommaSeparated = BeforeValidator(_split_commas)
"""Annotates a tuple, whose items a URL separates with commas. An item's own are escaped."""


class QueryParameters(FieldsCacheKey, BaseModel):
    """The table of a page's URL parameters. Every field has a default and a `UrlName`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_max_length=4000)

    @classmethod
    @cache
    def get_url_names(cls) -> frozendict[str, str]:
        """Return each field's name in the URL, by attribute name."""
        url_names = {}
        for attribute, field in cls.model_fields.items():
            markers = [marker for marker in field.metadata if isinstance(marker, UrlName)]
            if len(markers) != 1:
                raise TypeError(
                    f"{cls.__name__}.{attribute} has {len(markers)} UrlName markers; expected 1."
                )
            url_names[attribute] = markers[0].name
        return frozendict(url_names)

    @classmethod
    def parse_query(cls, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """Return the parameters, and the URL names of invalid ones, which take their defaults."""
        if query.get("v", LINK_VERSION) not in _READABLE_VERSIONS:
            return cls(), ["version"]
        url_names = cls.get_url_names()
        values = {attribute: query[name] for attribute, name in url_names.items() if name in query}
        try:
            return cls.model_validate(values), []
        except ValidationError as error:
            invalid = {str(detail["loc"][0]) for detail in error.errors()}
            values = {name: text for name, text in values.items() if name not in invalid}
            return cls.model_validate(values), sorted(url_names[name] for name in invalid)

    def with_changes(self, **changes: Any) -> Self:
        """Return a validated copy with `changes`."""
        return self.model_validate(dict(self) | changes)

    def format_query(self, always_include: tuple[str, ...] = ()) -> str:
        """Encode the attributes named in `always_include` and those that are not the default."""
        values = self.model_dump(include=set(always_include))
        values |= self.model_dump(exclude_defaults=True)
        url_names = self.get_url_names()
        items = {url_names[attribute]: _format_value(value) for attribute, value in values.items()}
        fields = type(self).model_fields
        versions = [
            marker.version
            for attribute in values
            for marker in fields[attribute].metadata
            if isinstance(marker, UrlName)
        ]
        return urlencode({"v": str(max(versions))} | items, safe=",:") if items else ""


def _format_value(value: object) -> str:
    match value:
        case tuple():
            items = map(_format_value, value)
            return ",".join(item.replace("%", "%25").replace(",", "%2C") for item in items)
        case bool():
            return str(int(value))
        case float():
            return str(value).removesuffix(".0")
        case _:
            return str(value)
