"""The SELECT statements that most requests run, built once with bound parameters."""

from sqlalchemy import bindparam, func, select

from core.classroom.schema import checks, classes, enrolments, players, submissions

SELECT_CLASSROOM = select(classes).where(classes.c.code == bindparam("code"))
SELECT_CLASSROOM_BY_STATUS_KEY = select(classes).where(classes.c.pulse == bindparam("status_key"))

_LATEST_SUBMISSION_ID = (
    select(func.max(submissions.c.id))
    .where(submissions.c.player == players.c.id)
    .correlate(players)
    .scalar_subquery()
)
_CHECK_COUNT = select(func.count()).where(checks.c.player == players.c.id).scalar_subquery()
_IS_PLAYER_ENROLMENT = (enrolments.c.scope == players.c.code) & (
    enrolments.c.token == players.c.token
)

SELECT_STUDENTS = (
    select(
        players.c.id,
        players.c.name,
        players.c.name_key,
        players.c.depth,
        enrolments.c.roster_id,
        enrolments.c.personal_code,
        _CHECK_COUNT.label("check_count"),
        submissions.c.receipt,
        submissions.c.layout,
        submissions.c.reason,
        submissions.c.training,
        submissions.c.validation,
        submissions.c.blind,
        submissions.c.submitted_at,
    )
    .select_from(players)
    .outerjoin(submissions, submissions.c.id == _LATEST_SUBMISSION_ID)
    .outerjoin(enrolments, _IS_PLAYER_ENROLMENT)
    .where(players.c.code == bindparam("code"))
    .order_by(players.c.id)
)
SELECT_STUDENT = SELECT_STUDENTS.where(players.c.token == bindparam("token"))
SELECT_MEMBERSHIP = SELECT_STUDENT.add_columns(classes).where(classes.c.code == players.c.code)

SELECT_CHECKS = (
    select(checks.c.layout, checks.c.training, checks.c.validation)
    .where(checks.c.player == bindparam("student_id"))
    .order_by(checks.c.id)
)
