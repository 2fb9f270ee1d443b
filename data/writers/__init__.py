"""Writers that format wells and tables as CSV and LAS."""
