"""Load the field that a URL names, for the pages that show one."""

from collections.abc import Callable
from dataclasses import replace

from components.crossplot.parameters import CrossplotParameters, FieldParameters
from components.framework.page import PageRequest, PageResponse
from components.pages.field_download import render_download_page
from core.fields import SYNTHETIC_TITLES, load_field
from core.modeling.log_choice import describe_log_choice, find_playable_logs
from core.modeling.samples import DEFAULT_LOGS
from data.datasets.force import NotDownloadedError
from data.errors import DataError
from data.models.field import Field


def render_with_field[Params: FieldParameters](
    request: PageRequest,
    section: str,
    params_type: type[Params],
    render_page: Callable[[PageRequest, Field, Params, list[str]], PageResponse],
) -> PageResponse:
    """Call `render_page` with the field, the parameters, and the URL names of invalid ones.

    A field that is not downloaded gets the download page. One that cannot be used gets the
    teaching field, with a notice.
    """
    params, invalid_names = params_type.parse_query(request.query)
    try:
        field = load_field(params.field_key, params.seed, is_owner=request.identity.is_owner)
        if params.seed and field.key not in SYNTHETIC_TITLES:  # /export would refuse the page's URL
            params = params.with_changes(seed=0)
        response = render_page(request, field, params, invalid_names)
        return replace(response, notices=[*response.notices, *_list_log_notices(field, params)])
    except NotDownloadedError:
        return render_download_page(request, section, params)
    except DataError as error:
        response = render_page(request.without_actions(), load_field("teaching"), params_type(), [])
        return replace(response, notices=[f"{error} The teaching field is shown instead."])


def _list_log_notices(field: Field, params: FieldParameters) -> list[str]:
    """Return a notice if `params` ask for the default logs, and get the best-covered pair."""
    if not isinstance(params, CrossplotParameters) or params.logs != DEFAULT_LOGS:
        return []
    notice = describe_log_choice(field, find_playable_logs(field))
    return [notice] if notice else []


def describe_invalid_parameters(url_names: list[str]) -> list[str]:
    """Return the notice, if any, for parameters that were reset to their defaults."""
    if not url_names:
        return []
    return [f"This link is damaged, so these parts of it were reset: {', '.join(url_names)}."]
