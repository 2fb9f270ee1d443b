"""Serve third-party JavaScript from the installed packages, so that the app works offline."""

import gzip
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import brotli
from flask import Blueprint, Response, request

_PLOTLY = distribution("plotly")
PLOTLY_URL = f"/vendor/plotly-{_PLOTLY.version}.js"

# Dash lists these whether or not a layout uses them. Browsers that run modules need no polyfill.
_UNUSED_SCRIPT = re.compile(
    r'<script src="/_dash-component-suites/dash/(dcc/|dash_table/|deps/polyfill)[^>]*></script>'
)
# Plotly embeds the worker script of its maps as a string of 0.5 MB, which only a map reads.
_EXPORTED_STRING = re.compile(rb"\.exports='(?:[^'\\]++|\\.)*+'")
_MAP_WORKER_MARKER = b"github.com/maplibre/maplibre-gl-js"

blueprint = Blueprint("vendor", __name__)


def _remove_map_worker(script: bytes) -> bytes:
    return _EXPORTED_STRING.sub(
        lambda match: b".exports=''" if _MAP_WORKER_MARKER in match[0] else match[0], script
    )


@cache
def _encode_plotly_script(encoding: str | None) -> bytes:
    """Compress once, harder than is affordable for each response. Brotli 10 would take seconds."""
    script = Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))).read_bytes()
    script = _remove_map_worker(script)
    if encoding == "br":
        return bytes(brotli.compress(script, quality=7, lgwin=24))
    return gzip.compress(script, compresslevel=9) if encoding == "gzip" else script


@blueprint.get(PLOTLY_URL)
def send_plotly_script() -> Response:
    encoding = request.accept_encodings.best_match(["br", "gzip"])
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if encoding:
        headers["Content-Encoding"] = encoding
    return Response(_encode_plotly_script(encoding), mimetype="text/javascript", headers=headers)


@blueprint.after_app_request
def prepare_static_response(response: Response) -> Response:
    """Drop the scripts that no page uses, and let Flask-Compress compress the assets."""
    if request.path.startswith("/assets/"):
        response.direct_passthrough = False
        response.make_sequence()
        response.close()  # the file, now that it has been read
    elif response.mimetype == "text/html" and not response.is_streamed:
        response.set_data(_UNUSED_SCRIPT.sub("", response.get_data(as_text=True)))
    return response
