"""Standard names of the table columns that are not logs."""

WELL = "WELL"
DEPTH = "DEPTH"
FACIES = "FACIES"
ZONE = "ZONE"
TOP = "TOP"
BASE = "BASE"
PREDICTED_FACIES = "FACIES_PREDICTED"
PREDICTED_CODE = "PREDICTED_CODE"

# Used only while files are read. A curve's name cannot start with a space.
SOURCE_DEPTH = " SOURCE_DEPTH"
UWI = " UWI"

CATEGORICAL_COLUMNS = (WELL, FACIES, ZONE)
"""Columns that hold names, even when the names look like numbers."""
