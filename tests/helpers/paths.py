"""Directories that tests and benchmarks read."""

import os
from pathlib import Path

PROJECT_ROOT = Path(__file__).resolve().parents[2]
FORMATS_DIRECTORY = PROJECT_ROOT / "tests/formats"
INPUT_CASES_DIRECTORY = PROJECT_ROOT / "tests/data/input-cases"
# Read at import, because the `isolated_home` fixture removes CUTOFFS_WELLS from the environment.
REAL_WELLS_DIRECTORY = Path(
    os.environ.get("CUTOFFS_WELLS") or PROJECT_ROOT.parent / "shared/wells/force2020"
)
