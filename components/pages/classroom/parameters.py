"""The URL parameters of the Class pages."""

from typing import Annotated, Literal

from pydantic import Field

from components.crossplot.parameters import CrossplotParameters
from components.framework.query_parameters import QueryParameters, UrlName
from core.classroom import models
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY

NonNegativeInt32 = Annotated[int, Field(ge=0, lt=2**31)]
ConfirmableAction = Literal["advance", "delete", "remove"]

_DEFAULTS = models.ClassroomSettings()


class CreationParameters(QueryParameters):
    """The form for a new classroom."""

    title: Annotated[str, Field(max_length=models.MAX_TITLE_LENGTH), UrlName("title")] = ""
    field_key: Annotated[str, UrlName("field")] = RANDOM_GEOLOGY_KEY
    x_log: Annotated[str, UrlName("x")] = _DEFAULTS.logs[0]
    y_log: Annotated[str, UrlName("y")] = _DEFAULTS.logs[1]
    max_cutoffs: Annotated[int, Field(ge=1, le=models.MAX_CUTOFFS), UrlName("cutoffs")] = (
        _DEFAULTS.max_cutoffs
    )
    max_checks: Annotated[int, Field(ge=0, le=models.MAX_CHECKS), UrlName("checks")] = (
        _DEFAULTS.max_checks
    )
    timer_minutes: Annotated[int, Field(ge=0, le=models.MAX_TIMER_MINUTES), UrlName("minutes")] = 0

    @property
    def logs(self) -> tuple[str, str]:
        return self.x_log, self.y_log

    @property
    def classroom_settings(self) -> models.ClassroomSettings:
        return models.ClassroomSettings(
            title=self.title,
            logs=self.logs,
            max_cutoffs=self.max_cutoffs,
            max_checks=self.max_checks,
            timer_minutes=self.timer_minutes,
        )


class InstructorParameters(QueryParameters):
    """The visible page of the roster, and any edit or confirmation that is in progress."""

    roster_page: Annotated[int, Field(ge=0, le=1000), UrlName("page")] = 0
    edited_student_id: Annotated[NonNegativeInt32 | None, UrlName("editing")] = None
    pending_confirmation: Annotated[ConfirmableAction | None, UrlName("asking")] = None


class StudentParameters(CrossplotParameters):
    """A student's unsubmitted work, and the leaderboard entry that they have opened."""

    reasoning: Annotated[Annotated[str, Field(max_length=1000)] | None, UrlName("reason")] = None
    entry_index: Annotated[  # None means the student's own entry
        Annotated[int, Field(ge=0, lt=models.MAX_STUDENTS)] | None, UrlName("entry")
    ] = None
