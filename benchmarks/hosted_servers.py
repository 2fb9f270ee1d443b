"""The set-up of docs/hosting.md on loopback: nginx with HTTPS, two processes and PostgreSQL."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.helpers.paths import PROJECT_ROOT
from tests.helpers.postgresql import run_postgresql_server
from tests.helpers.server import ServerProcess

START_TIMEOUT_SECONDS = 10
TEMPORARY_PATH_KINDS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def create_certificate(directory: Path) -> ssl.SSLContext:
    """Write a self-signed certificate for 127.0.0.1, and return a context that trusts only it."""
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "1"]
    command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    return ssl.create_default_context(cafile=directory / "fullchain.pem")


def format_nginx_config(directory: Path, port: int, upstream_ports: Sequence[int]) -> str:
    """Return the two nginx blocks of docs/hosting.md, with loopback ports and local paths."""
    manual = (PROJECT_ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    site, limits = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    replacements = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/lab": str(directory),
        ":8051;": f":{upstream_ports[0]};",
        ":8052;": f":{upstream_ports[1]};",
    }
    for old, new in replacements.items():
        if old not in site:
            raise ValueError(f"The nginx site in docs/hosting.md has no {old!r}.")
        site = site.replace(old, new)
    paths = "".join(f"{kind}_temp_path {directory}/{kind};\n" for kind in TEMPORARY_PATH_KINDS)
    process = f"daemon off;\nworker_processes auto;\npid {directory}/nginx.pid;\n"
    return f"{process}{limits}http {{\n{paths}{site}}}\n"


@contextmanager
def run_nginx(directory: Path, port: int, upstream_ports: Sequence[int]) -> Iterator[None]:
    if (nginx_path := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")) is None:
        sys.exit("This needs nginx. On Debian: apt-get install nginx")
    directory.chmod(0o711)  # as root, nginx runs its workers as another user
    config_path = directory / "nginx.conf"
    config_path.write_text(format_nginx_config(directory, port, upstream_ports), encoding="utf-8")
    with subprocess.Popen([nginx_path, "-c", config_path, "-e", "stderr"]) as process:
        try:
            deadline = time.monotonic() + START_TIMEOUT_SECONDS
            while not (directory / "nginx.pid").exists():  # written once the port is bound
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"nginx did not start on port {port}.")
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


@contextmanager
def run_hosted_servers(
    home_directory: Path,
) -> Iterator[tuple[str, ssl.SSLContext, list[ServerProcess]]]:
    """Yield nginx's origin, the context that trusts it, and the processes behind it."""
    directory = home_directory.parent
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    origin, ssl_context = f"https://127.0.0.1:{port}", create_certificate(directory)
    with ExitStack() as stack:
        database_url = f"{stack.enter_context(run_postgresql_server())}/postgres"
        servers = [
            stack.enter_context(
                ServerProcess(home_directory, "--public-url", origin, CUTOFFS_DATABASE=database_url)
            )
            for _ in range(2)
        ]
        stack.enter_context(run_nginx(directory, port, [server.port for server in servers]))
        yield origin, ssl_context, servers
