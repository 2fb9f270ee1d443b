"""Persistence under the home directory: uploads, serialization and atomic writes."""
