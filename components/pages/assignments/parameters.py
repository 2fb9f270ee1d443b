"""The URL parameters of the homework pages."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from components.crossplot.parameters import CrossplotParameters
from components.framework.query_parameters import CommaSeparated, QueryParameters, UrlName
from components.pages.classroom.parameters import NonNegativeInt32
from core.assignments.models import DEPTH_PART, MAX_ATTEMPTS, ROUND_PARTS
from core.assignments.times import list_time_zones
from core.classroom.models import MAX_CHECKS, MAX_TITLE_LENGTH
from core.modeling.samples import DEFAULT_LOGS
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY

HomeworkConfirmation = Literal["delete", "remove"]

_DEFAULT_PART_KEYS = tuple(part.key for part in (*ROUND_PARTS, DEPTH_PART))


def _validate_time_zone(name: str) -> str:
    if name not in list_time_zones():
        raise ValueError("it is not an IANA time zone.")
    return name


class AssignmentParameters(QueryParameters):
    """The form for a new assignment. Its times stay text until the assignment is created."""

    title: Annotated[str, Field(max_length=MAX_TITLE_LENGTH), UrlName("title")] = ""
    time_zone: Annotated[
        Annotated[str, AfterValidator(_validate_time_zone)] | None, UrlName("zone")
    ] = None  # None means that of the latest assignment, or else UTC
    opening_text: Annotated[str, UrlName("opens")] = ""
    due_text: Annotated[str, UrlName("due")] = ""
    part_keys: Annotated[tuple[str, ...], CommaSeparated, UrlName("parts")] = _DEFAULT_PART_KEYS
    field_key: Annotated[str, UrlName("field")] = RANDOM_GEOLOGY_KEY
    x_log: Annotated[str, UrlName("x")] = DEFAULT_LOGS[0]
    y_log: Annotated[str, UrlName("y")] = DEFAULT_LOGS[1]
    max_checks: Annotated[int, Field(ge=0, le=MAX_CHECKS), UrlName("checks")] = 3
    max_attempts: Annotated[int, Field(ge=1, le=MAX_ATTEMPTS), UrlName("attempts")] = 2
    enrolment: Annotated[Literal["roster", "open"], UrlName("students")] = "roster"


class ConsoleParameters(QueryParameters):
    """The visible students, the one whose work is open, and any pending confirmation."""

    page_index: Annotated[int, Field(ge=0, le=1000), UrlName("page")] = 0
    search_text: Annotated[str, UrlName("find")] = ""
    enrolment_id: Annotated[NonNegativeInt32 | None, UrlName("student")] = None
    pending_confirmation: Annotated[HomeworkConfirmation | None, UrlName("asking")] = None


class WorkParameters(CrossplotParameters):
    """The open part, and the student's unsubmitted work on it."""

    part_key: Annotated[str | None, UrlName("part")] = None  # None: the first that is unsubmitted
    reasoning: Annotated[str, Field(max_length=1000), UrlName("reason")] = ""
    answer: Annotated[str | None, UrlName("answer")] = None
