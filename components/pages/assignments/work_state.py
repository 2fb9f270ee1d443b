"""A student's actions. The browser sends cutoffs and text; the server computes every mark."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Never, Self, override

from components.crossplot.history import EMPTY_HISTORY, Snapshot
from components.crossplot.parameters import DepthOption, LayoutText
from components.crossplot.state import CrossplotState
from components.framework.actions import action_handler
from components.pages.assignments.parameters import WorkParameters
from components.pages.learn.questions import create_lesson_question
from core.assignments import marking
from core.assignments.fields import get_lesson_seed, load_experiment
from core.assignments.models import DEPTH_PART, Assignment, Part, Progress, Work
from core.assignments.repository import AssignmentRepository
from core.classroom.enrolments import Enrolment
from core.errors import InvalidActionError
from core.fields import load_field
from core.modeling.cutoff_layout import DEFAULT_LIMITS, Layout, LayoutLimits, parse_layout
from data.datasets.random_geology import RANDOM_GEOLOGY_KEY


class Draft(NamedTuple):
    """Unsubmitted work on a part that is not open, named as in `WorkParameters`."""

    cutoffs: LayoutText | None = None
    depth: DepthOption | None = None
    answer: str | None = None
    reasoning: str = ""


@dataclass(frozen=True, kw_only=True)
class WorkState(CrossplotState[WorkParameters, Never]):
    """The open part of the student who is signed in with `token`."""

    repository: AssignmentRepository
    assignment: Assignment
    enrolment: Enrolment
    token: str
    progress: Progress
    drafts: Mapping[str, Draft]  # by part key

    @property
    def part(self) -> Part:
        return next(part for part in self.assignment.parts if part.key == self.params.part_key)

    @property
    def lesson_seed(self) -> int:
        return get_lesson_seed(self.assignment, self.enrolment)

    @property
    def question(self) -> marking.Question:
        field = load_field(RANDOM_GEOLOGY_KEY, self.lesson_seed)
        return create_lesson_question(self.part.number, field)

    @property
    def round_reference(self) -> marking.RoundReference:
        return marking.get_round_reference(self.experiment, self.part.cutoff_round)

    @property
    @override
    def layout_limits(self) -> LayoutLimits:
        return self.part.cutoff_round.limits if self.part.kind == "round" else DEFAULT_LIMITS

    @cached_property
    @override
    def layout(self) -> Layout:
        if self.params.cutoffs is not None:
            return parse_layout(self.params.cutoffs)
        return self.round_reference.starting_layout if self.part.kind == "round" else None

    @property
    def cart_depth(self) -> int:
        return self.params.depth or 1

    def _require_kind(self, *kinds: Literal["round", "depth", "lesson"]) -> None:
        if self.part.kind not in kinds:
            raise InvalidActionError(f"That action does not apply to {self.part.title}.")

    @override
    def restore_snapshot(self, snapshot: Snapshot) -> Self:
        """Keep the assignment's logs and limits, because the history comes from the browser."""
        self._require_kind("round")
        state = super().restore_snapshot(Snapshot(*self.assignment.logs, snapshot.cutoffs))
        if not state.is_within_limits:
            raise InvalidActionError("That layout is outside the limits of this round.")
        return state

    def _load_stored_draft(self, part: Part) -> Draft:
        """Return the latest check or attempt, which is where another device resumes."""
        progress = self.progress.get_part(part)
        if not progress.work:
            return Draft()
        answer = progress.work[-1].answer
        draft = Draft(reasoning=progress.attempts[-1].reasoning if progress.attempts else "")
        match part.kind:
            case "round":
                return draft._replace(cutoffs=answer)
            case "depth":
                return draft._replace(depth=int(answer))
            case "lesson":
                return draft._replace(answer=answer)

    def load_part(self, part: Part) -> Self:
        """Show `part` with this tab's draft of it, or else with its stored work."""
        draft = self.drafts.get(part.key) or self._load_stored_draft(part)
        state = self.with_params(part_key=part.key, selected_path="", **draft._asdict())
        experiment = load_experiment(
            self.repository, self.assignment, self.enrolment, is_depth_part=part == DEPTH_PART
        )
        return replace(state, field=experiment.field, history=EMPTY_HISTORY)

    def _add_work(self, work: Work, idempotency_key: str) -> Self:
        self.repository.add_work(self.assignment.code, self.token, idempotency_key, work)
        return replace(self, progress=self.repository.get_progress(self.assignment, self.enrolment))

    @action_handler
    def open_part(self, part_key: str) -> Self:
        parts = {part.key: part for part in self.assignment.parts}
        if part_key not in parts:
            raise InvalidActionError(f"This assignment has no part called {part_key[:40]}.")
        drafts = {**self.drafts}
        draft = Draft(**self.params.model_dump(include=set(Draft._fields)))
        drafts.pop(self.part.key, None)
        if draft != self._load_stored_draft(self.part):
            drafts[self.part.key] = draft
        return replace(self, drafts=drafts).load_part(parts[part_key])

    @action_handler
    def set_reasoning(self, value: str) -> Self:
        return self.with_params(reasoning=value)

    @action_handler
    def choose_answer(self, value: str) -> Self:
        self._require_kind("lesson")
        return self.with_params(answer=value)

    @action_handler
    def restore_layout(self, layout: LayoutText) -> Self:
        return self.apply_edit(Snapshot(*self.params.logs, layout)).select_player_node()

    @action_handler
    def check_validation(self, *, idempotency_key: str = "") -> Self:
        self._require_kind("round")
        check = marking.create_check(self.experiment, self.part, self.layout)
        return self._add_work(check, idempotency_key)

    @action_handler
    def submit_attempt(self, *, idempotency_key: str = "") -> Self:
        reasoning = self.params.reasoning
        match self.part.kind:
            case "round":
                work = marking.mark_cutoffs(self.experiment, self.part, self.layout, reasoning)
            case "depth":
                work = marking.mark_depth(self.experiment, self.cart_depth, reasoning)
            case "lesson":
                work = marking.mark_answer(self.part, self.question, self.params.answer)
        return self._add_work(work, idempotency_key)

    @action_handler
    def sign_out(self) -> Self:
        self.repository.get_enrolments(self.assignment.code).sign_out(self.token)
        return self
