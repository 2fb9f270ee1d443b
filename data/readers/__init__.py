"""Readers that turn users' files into a field, in four steps.

1. `files` detects the format, and `las`, `delimited` or `workbook` parses it into `RawTable`s.
2. `table_kinds` tells logs from tops and intervals, and `column_resolution` gives each curve its
   type and converts it to standard units.
3. `well_collection` groups the rows by well, on one depth grid, and adds zones and facies.
4. `assembly` gives the wells common logs, facies and roles. Its `read_field` runs all four steps.

Error messages and notes are shown after a file name, so they start in lower case.
"""
