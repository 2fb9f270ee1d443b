"""An example assignment, and a way to operate the homework pages without a browser."""

from cart.lowlevel import extract_split_nodes
from components.server.classroom import get_repository
from core.assignments.models import DEPTH_PART, ROUND_PARTS, Assignment
from core.assignments.repository import AssignmentRepository
from core.modeling.cutoff_layout import format_layout
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY

ASSIGNMENT = Assignment(
    code="HOMEWRK2",
    title="Week 2",
    time_zone="Europe/Oslo",
    opens_at=1000.0,
    due_at=4e9,
    parts=(ROUND_PARTS[1], DEPTH_PART),
    x_log="GR",
    y_log="RHOB",
    max_checks=1,
    max_attempts=2,
    is_enrolment_open=False,
    field_key="random-geology",
)


def find_best_cutoffs(experiment):
    return format_layout(extract_split_nodes(experiment.get_optimal_tree().tree.tree))


def create_roster_action(*entries):
    return {"type": "add_roster", "value": {"entries": entries, "notes": []}}


class HomeworkScenario:
    """An assignment created with `query` and a roster of two, of whom `student` has signed in."""

    def __init__(self, app, query=""):
        self.app, self.instructor = app, PageClient(app, OWNER_KEY)
        url = f"/homework?due=2099-01-01&parts=round-2,depth,lesson-1&{query}"
        self.instructor.request_page(url, {"type": "create_assignment"})
        self.console_url = self.instructor.url
        self.student_url = self.console_url.removesuffix("/console")
        self.code = self.student_url.rpartition("/")[2]
        self.repository = AssignmentRepository(get_repository(app.server).database)
        self.send_console_actions(create_roster_action(("007", "One"), ("008", "Two")))
        self.student = self.sign_in(self.list_enrolments()[0].personal_code)

    def list_enrolments(self):
        return self.repository.get_enrolments(self.code).list_enrolments()

    def send_console_actions(self, *actions):
        return self.instructor.request_page(self.console_url, *actions)

    def open_student_page(self):
        client = PageClient(self.app)
        client.http.get(self.student_url)
        client.request_page(self.student_url)
        return client

    def sign_in(self, personal_code):
        client = self.open_student_page()
        set_code = {"type": "set_text", "value": personal_code.lower(), "name": "personal-code"}
        client.send_actions(set_code, {"type": "sign_in"})
        return client
