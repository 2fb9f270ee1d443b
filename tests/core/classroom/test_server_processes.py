"""The database under real server processes: one that is killed, and two that share a classroom."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from core.classroom.models import Phase
from tests.helpers.classroom_records import read_table
from tests.helpers.client import CALLBACK_PATH, build_request_body
from tests.helpers.server import OWNER_KEY, ServerProcess

pytestmark = pytest.mark.slow


class HttpClient:
    """One browser's cookies, which it first receives from `path` on `server`."""

    def __init__(self, server, path):
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Connection"] = "close"  # so that no socket outlives its request
        self.session.get(server.url + path)

    def request_page(self, server, url, *actions, idempotency_key=None):
        body = build_request_body(url, actions, idempotency_key=idempotency_key)
        response = self.session.post(server.url + CALLBACK_PATH, json=body, timeout=120)
        response.raise_for_status()
        return response.text


def join_classroom(server, code, name):
    client = HttpClient(server, "/join")
    actions = {"type": "set_text", "value": name}, {"type": "submit_form"}
    assert 'id":"who' in client.request_page(server, f"/join/{code}", *actions)
    return client


def submit_entry(client, server, code, threshold):
    """Return the receipt. Every call has the same idempotency key, so a repeat is a retry."""
    url = f"/join/{code}?cutoffs=x{threshold}_o_o&reason=why"
    text = client.request_page(server, url, {"type": "submit_entry"}, idempotency_key="key")
    return re.search(r"R-\w{6}", text)[0]


def kill_during_submissions(server, clients, code, min_receipt_count):
    """Return the receipts that arrived before the server died, by index of the client."""
    receipts, has_enough_receipts = {}, threading.Event()

    def try_submission(index):
        try:
            receipts[index] = submit_entry(clients[index], server, code, index)
        except requests.RequestException:
            return
        if len(receipts) >= min_receipt_count:
            has_enough_receipts.set()

    with ThreadPoolExecutor(16) as executor:
        executor.map(try_submission, range(len(clients)))
        assert has_enough_receipts.wait(120)
        server.kill()
    return receipts


def test_every_receipt_survives_sigkill(repository, classroom, database_url, tmp_path):
    code = classroom.code
    repository.advance_phase(code, Phase.CUTOFFS)
    with ServerProcess(tmp_path / "home", "--database", database_url) as server:
        clients = [join_classroom(server, code, f"Team {index}") for index in range(60)]
        receipts = kill_during_submissions(server, clients, code, min_receipt_count=15)
        assert 15 <= len(receipts) < 60
        server.start()
        students = repository.list_students(code)
        for index, receipt in receipts.items():
            entry = students[index].entry
            assert (entry.receipt, entry.layout) == (receipt, f"x{index}_o_o")
        retried_receipts = {
            index: submit_entry(client, server, code, index) for index, client in enumerate(clients)
        }
        assert receipts.items() <= retried_receipts.items()
        assert len(read_table(repository, "submissions")) == 60


def test_two_servers_share_one_classroom(classroom, database_url, tmp_path):
    code = classroom.code
    with (
        ServerProcess(tmp_path / "first", "--database", database_url) as first,
        ServerProcess(tmp_path / "second", "--database", database_url) as second,
    ):
        instructor = HttpClient(first, f"/?key={OWNER_KEY}")
        student = join_classroom(first, code, "Ada")
        instructor.request_page(second, f"/class/{code}", {"type": "advance_phase", "phase": 1})

        def try_check(index):
            server, url = (first, second)[index % 2], f"/join/{code}?cutoffs=x{50 + index}_o_o"
            return "used all" not in student.request_page(server, url, {"type": "check_validation"})

        with ThreadPoolExecutor(8) as executor:
            assert sum(executor.map(try_check, range(8))) == 3
        receipt = submit_entry(student, second, code, 60)
        assert submit_entry(student, first, code, 60) == receipt
        reveal = {"type": "advance_phase", "phase": 2}
        assert receipt in instructor.request_page(first, f"/class/{code}", reveal)
        assert "You are number 1 of 1" in student.request_page(second, f"/join/{code}")
