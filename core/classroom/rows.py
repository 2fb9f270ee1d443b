"""Convert between models and database rows, pairing each column with its attribute by name."""

from sqlalchemy import RowMapping

from core.classroom.models import (
    Classroom,
    ClassroomSettings,
    Phase,
    Student,
    Submission,
    ValidationCheck,
)

type ColumnValues = dict[str, object]


def encode_classroom(classroom: Classroom) -> ColumnValues:
    settings = classroom.settings
    x_log, y_log = settings.logs
    return {
        "code": classroom.code,
        "invite": classroom.invite_token,
        "pulse": classroom.status_key,
        "version": classroom.version,
        "title": settings.title,
        "source": classroom.source_field_key,
        "x": x_log,
        "y": y_log,
        "cutoffs": settings.max_cutoffs,
        "checks": settings.max_checks,
        "minutes": settings.timer_minutes,
        "best": classroom.optimal_layout,
        "best_proven": classroom.is_optimum_proven,
        "phase": classroom.phase.value,
        "closes_at": classroom.closes_at,
        "spotlight": classroom.projected_student_id,
        "created_at": classroom.created_at,
        "joining_closed": classroom.is_joining_closed,
    }


def decode_classroom(row: RowMapping) -> Classroom:
    return Classroom(
        code=row["code"],
        invite_token=row["invite"],
        status_key=row["pulse"],
        version=row["version"],
        settings=ClassroomSettings(
            title=row["title"],
            logs=(row["x"], row["y"]),
            max_cutoffs=row["cutoffs"],
            max_checks=row["checks"],
            timer_minutes=row["minutes"],
        ),
        source_field_key=row["source"],
        optimal_layout=row["best"],
        is_optimum_proven=row["best_proven"],
        phase=Phase(row["phase"]),
        closes_at=row["closes_at"],
        projected_student_id=row["spotlight"],
        created_at=row["created_at"],
        is_joining_closed=row["joining_closed"],
    )


def encode_check(check: ValidationCheck) -> ColumnValues:
    return {
        "layout": check.layout,
        "training": check.training_score,
        "validation": check.validation_score,
    }


def decode_check(row: RowMapping) -> ValidationCheck:
    return ValidationCheck(
        layout=row["layout"], training_score=row["training"], validation_score=row["validation"]
    )


def encode_submission(submission: Submission) -> ColumnValues:
    return {
        "receipt": submission.receipt,
        "layout": submission.layout,
        "reason": submission.reasoning,
        "training": submission.training_score,
        "validation": submission.validation_score,
        "blind": submission.blind_score,
        "submitted_at": submission.submitted_at,
    }


def decode_submission(row: RowMapping) -> Submission:
    return Submission(
        receipt=row["receipt"],
        layout=row["layout"],
        reasoning=row["reason"],
        training_score=row["training"],
        validation_score=row["validation"],
        blind_score=row["blind"],
        submitted_at=row["submitted_at"],
    )


def decode_student(row: RowMapping) -> Student:
    """Decode a row of `queries.SELECT_STUDENTS`, whose submission columns may all be null."""
    return Student(
        id=row["id"],
        name=row["name"],
        is_removed=row["name_key"] is None,
        depth=row["depth"],
        check_count=row["check_count"],
        roster_id=row["roster_id"] or "",
        personal_code=row["personal_code"] or "",
        entry=None if row["receipt"] is None else decode_submission(row),
    )
