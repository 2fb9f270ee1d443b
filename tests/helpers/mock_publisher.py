"""A loopback HTTP server that replaces the FORCE 2020 publisher, and serves synthetic wells."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from data.datasets import force
from data.datasets.teaching import generate_teaching_field
from data.writers.las import format_las

_WELLS = generate_teaching_field(3).wells
_FAULTY_FILE_NAME = "Well B.las"
_STALL_TIMEOUT_SECONDS = 30

PUBLISHED_FILES = frozendict(
    (f"{well.name}.las", format_las(well, well.table, {}).encode()) for well in _WELLS
)


class MockPublisher(ThreadingHTTPServer):
    """Set `fault` to "altered", "truncated" or "stalled" to affect the transfer of Well B.

    A stalled transfer continues when `resume_event` is set.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _RequestHandler)
        self.fault = None
        self.resume_event = threading.Event()
        self.requested_files = []


class _RequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        file_name = unquote(self.path.removeprefix("/"))
        self.server.requested_files.append(file_name)
        content = PUBLISHED_FILES[file_name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        match self.server.fault if file_name == _FAULTY_FILE_NAME else None:
            case "altered":
                content = content[::-1]
            case "truncated":
                content = content[:999]
            case "stalled":
                self.server.resume_event.wait(_STALL_TIMEOUT_SECONDS)
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def run_mock_publisher(monkeypatch):
    """Yield a running `MockPublisher` that supplies the wells of the field "troll-area"."""
    published_wells = tuple(
        force.PublishedWell(file_name, well.role, hashlib.sha256(content).hexdigest())
        for (file_name, content), well in zip(PUBLISHED_FILES.items(), _WELLS, strict=True)
    )
    with MockPublisher() as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(force, "SOURCE_URL", f"http://127.0.0.1:{server.server_port}/")
        # Patched in place, because other modules hold references to the frozen catalogue.
        monkeypatch.setitem(vars(force.FORCE_FIELDS["troll-area"]), "wells", published_wells)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
