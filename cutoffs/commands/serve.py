"""`cutoffs` with no command: serve the app."""

import gc
import socket
import webbrowser
from argparse import Namespace
from functools import partial
from threading import Thread
from urllib.parse import quote

from flask import Flask

from app import create_app
from core.warmup import warm_up_kernels
from cutoffs import network
from cutoffs.exit_codes import EXIT_INTERRUPTED, EXIT_SUCCESS
from cutoffs.server import run_server, stop_jobs_or_exit
from data.settings import get_settings


def run_command(options: Namespace) -> None:
    network.raise_open_file_limit()
    with network.create_listener(options.host, options.port) as listener:
        try:
            _serve_app(options, listener)
        except KeyboardInterrupt:
            stop_jobs_or_exit(EXIT_INTERRUPTED)
            raise
    stop_jobs_or_exit(EXIT_SUCCESS)


def _serve_app(options: Namespace, listener: socket.socket) -> None:
    port = listener.getsockname()[1]
    flask_app = _create_flask_app(options, port)
    warm_up_kernels()
    gc.freeze()  # a full collection during a request then skips the libraries' objects
    owner_url = _announce_urls(options, port, flask_app.config["OWNER_KEY"])
    if not options.no_browser:
        Thread(target=webbrowser.open, args=[owner_url], daemon=True).start()
    run_server(flask_app, listener)


def _create_flask_app(options: Namespace, port: int) -> Flask:
    database_url = get_settings().database_url if options.database is None else options.database
    flask_app: Flask = create_app(database_url, options.public_url).server
    # A callable, because the addresses change when the computer joins another network.
    flask_app.config["NETWORK_ADDRESSES"] = partial(network.list_network_urls, options.host, port)
    return flask_app


def _announce_urls(options: Namespace, port: int, owner_key: str) -> str:
    """Print the URLs for the owner and for students. Return the owner's."""
    host, public_url = options.host, options.public_url
    local_url = network.format_url(network.LOOPBACK_BY_WILDCARD.get(host, host), port)
    student_urls = [public_url] if public_url else network.list_network_urls(host, port)
    owner_page = "class" if student_urls else ""
    owner_url = f"{public_url or local_url}/{owner_page}?key={quote(owner_key)}"
    print(f"Cutoffs is running at {local_url}/")
    print(f"The owner's link (keep it to yourself): {owner_url}")
    for student_url in student_urls:
        print(f"Students join at {student_url}/join")
    if host == "0.0.0.0" and not student_urls:
        print("This computer is on no network, so students cannot reach it yet.")
    print("Press Ctrl+C to stop.", flush=True)
    return owner_url
