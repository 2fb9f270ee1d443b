"""The Class pages: joining, and those of a student, the instructor and the projector."""
