"""What surrounds the content of every page."""

from typing import Any, Literal

from dash import html

from components.common.elements import to_html_attributes
from components.framework.callback import PAGE_ID, TRANSPORT_ID, Transport
from components.framework.fragments import create_fragment
from components.framework.page import PageRequest, PageResponse, join_url

NOTICES_ID = "notices"

_SECTION_PATHS = frozendict(Play="/", Learn="/learn/1", Wells="/wells", Class="/class")

type ResumeScope = Literal["section", "page", "path"]


def build_app_shell() -> html.Div:
    """Return Dash's static layout, into which the callback sends each page."""
    pending = html.Span(" Your submission is pending.", className="when-pending")
    return html.Div(
        [
            Transport(id=TRANSPORT_ID),
            html.Div(html.P("Loading…", className="loading"), id=PAGE_ID),
            html.Div(id=NOTICES_ID, className="notices", role="alert"),
            html.P(["Connection lost. Trying again…", pending], className="offline", role="status"),
        ]
    )


def build_resume_link(
    content: Any, href: str, scope: ResumeScope = "page", **attributes: Any
) -> html.A:
    """Return a link that opens a page as this tab last showed it, or else `href`.

    `scope` selects the last page of the section of `href`, or its own page, both on the current
    field, or its path on whichever field. See assets/js/navigation.js.
    """
    return html.A(content, href=href, **to_html_attributes(data_resume=scope, **attributes))


def _build_section_link(name: str, current_section: str, field_query: str) -> html.A:
    path, aria_current = _SECTION_PATHS[name], "page" if name == current_section else None
    if name == current_section == "Wells":  # leads from a field back to the list of fields
        return html.A(name, href=path, **to_html_attributes(aria_current=aria_current))
    if name == "Class":
        return build_resume_link(name, path, "path", aria_current=aria_current)
    href = join_url(path, field_query)
    return build_resume_link(name, href, "section", aria_current=aria_current)


def build_page(
    section: str,
    *content: Any,
    field_picker: Any = None,
    field_query: str | None = None,
    navigation: Any = None,
) -> html.Div:
    """Return `content` under the header.

    `field_query` names the page's field, if it has one, which then follows the user to other
    sections. `navigation` replaces the links.
    """
    links = [_build_section_link(name, section, field_query or "") for name in _SECTION_PATHS]
    brand = html.Span([html.Img(src="/assets/icon.svg", alt=""), "Cutoffs"], className="brand")
    header = html.Header(
        [brand, html.Nav(links) if navigation is None else navigation, field_picker],
        className="top",
        **to_html_attributes(data_has_field=None if field_query is None else ""),
    )
    return html.Div([header, html.Main(list(content), className=section.lower())])


def build_message_page(
    section: str, title: str, *content: Any, field_picker: Any = None
) -> html.Div:
    """Return a page of one card. Each string in `content` becomes a paragraph."""
    children = [html.P(item) if isinstance(item, str) else item for item in content]
    card = html.Section([html.H1(title), *children], className="card lone")
    return build_page(section, card, field_picker=field_picker)


def build_error_page(title: str, message: str) -> html.Div:
    link = html.A("Go to the Play page", href="/", className="button primary")
    return build_message_page("", title, message, link)


def render_not_found(request: PageRequest) -> PageResponse:
    layout = create_fragment(build_error_page, "No such page", "Check the address.")
    return PageResponse("Not found", request.path, layout)
