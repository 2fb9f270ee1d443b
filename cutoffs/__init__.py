"""The installed entry point: the argument parser, the commands and the uvicorn server."""

import sys
from pathlib import Path

# A wheel installs app.py and the packages with generic names here, not in site-packages.
_BUNDLED_DIRECTORY = Path(__file__).parent / "_app"
if _BUNDLED_DIRECTORY.is_dir():
    sys.path.insert(0, str(_BUNDLED_DIRECTORY))
