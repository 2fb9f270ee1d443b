"""The homework pages: the instructor sets and marks an assignment, and students do it."""
