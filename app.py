"""The Cutoffs web app. `python app.py` serves it, as `cutoffs` does."""

import mimetypes
import sys
from functools import partial
from pathlib import Path

from dash import Dash
from flask import Flask
from flask_compress import Compress

from components.common.layout import build_app_shell
from components.framework.callback import register_callback
from components.pages.game.page import render_home_page
from components.pages.learn.page import render_learn_page
from components.pages.router import render_server_error, route_request
from components.pages.wells.page import render_wells_page
from components.server import (
    assignments,
    authentication,
    classroom,
    downloads,
    responses,
    uploads,
    vendor,
)
from components.server.owner_key import load_owner_key

_ASSETS_DIRECTORY = Path(__file__).parent / "assets"

_PAGES = frozendict(
    {
        "": render_home_page,
        "learn": render_learn_page,
        "wells": render_wells_page,
        "class": classroom.render_page,
        "join": classroom.render_page,
        "homework": assignments.render_page,
    }
)
"""Each page, by the first segment of its path."""


def _configure_server(server: Flask, database_url: str | None, public_url: str | None) -> None:
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    server.config.update(
        OWNER_KEY=load_owner_key(),
        DATABASE_URL=database_url,
        PUBLIC_URL=public_url,
        MAX_CONTENT_LENGTH=100_000,  # the upload routes raise it
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_LEVEL=5,
        COMPRESS_STREAMS=False,
    )
    Compress(server)
    for module in responses, vendor, authentication, uploads, downloads, classroom, assignments:
        server.register_blueprint(module.blueprint)


def create_app(database: str | None = None, public_url: str | None = None) -> Dash:
    """Return the Dash app.

    Parameters
    ----------
    database
        The SQLAlchemy URL of the class database. None means an SQLite file in `CUTOFFS_HOME`.
    public_url
        The origin at which students reach the server, if it is behind a proxy.
    """
    app = Dash(
        __name__,
        title="Cutoffs",
        update_title="",
        assets_folder=str(_ASSETS_DIRECTORY),
        assets_path_ignore=["js"],  # these are modules, which main.js imports
        external_scripts=[
            {"src": vendor.PLOTLY_URL},
            {"src": "/assets/js/main.js", "type": "module"},
        ],
        index_string=(_ASSETS_DIRECTORY / "index.html").read_text(encoding="utf-8"),
    )
    app.renderer = ""  # main.js starts it, once it has defined the custom components
    app.layout = build_app_shell()
    _configure_server(app.server, database, public_url)
    register_callback(
        app, partial(route_request, _PAGES), render_server_error, authentication.get_identity
    )
    return app


if __name__ == "__main__":
    from cutoffs.main import main

    sys.exit(main())
