"""The Learn pages. Lesson N has its text in assets/lessons/N.md and a module in `lessons`."""
