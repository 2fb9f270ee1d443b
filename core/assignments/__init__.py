"""Homework: assignments that students do at their own pace, their marks and the gradebook."""
