"""Operate the classroom pages without a browser."""

from components.server.classroom import get_repository
from core.classroom.models import Phase
from tests.helpers.client import PageClient
from tests.helpers.server import OWNER_KEY


def join_classroom(app, code, name):
    client = PageClient(app)
    client.http.get("/join")
    actions = {"type": "set_text", "value": name}, {"type": "submit_form"}
    client.request_page(f"/join/{code}", *actions)
    return client


class ClassroomScenario:
    """A classroom created with `query`, and the clients of its instructor and two students."""

    def __init__(self, app, query="field=teaching"):
        self.instructor = PageClient(app, OWNER_KEY)
        self.instructor.request_page(f"/class?{query}", {"type": "create_classroom"})
        self.code = self.instructor.url.rpartition("/")[2]
        self.instructor_url, self.student_url = f"/class/{self.code}", f"/join/{self.code}"
        self.projector_url = f"{self.instructor_url}/projector"
        self.repository = get_repository(app.server)
        self.ada = join_classroom(app, self.code, "Ada")
        self.bottom = join_classroom(app, self.code, "Bottom")  # ranks in the lower half

    def send_instructor_actions(self, *actions):
        return self.instructor.request_page(self.instructor_url, *actions)

    def advance_phase(self, phase):
        """Enter `phase`. If it is CUTOFFS, both students submit an entry."""
        self.send_instructor_actions({"type": "advance_phase", "phase": phase})
        assert self.get_classroom().phase == phase
        if phase == Phase.CUTOFFS:
            for client, query in (
                (self.ada, "cutoffs=x61_y2.46_o_o_x97_o_o&reason=ada's"),
                (self.bottom, "cutoffs=x12.345_o_o&reason=secret-reason"),
            ):
                client.request_page(f"{self.student_url}?{query}", {"type": "submit_entry"})
            assert all(student.entry for student in self.list_students())

    def get_classroom(self):
        return self.repository.get_classroom(self.code)

    def list_students(self):
        return self.repository.list_students(self.code)
