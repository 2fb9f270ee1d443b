import io
import sys
import threading

import pytest

from cutoffs import progress


class Stderr(io.StringIO):
    def __init__(self, *, is_terminal):
        super().__init__()
        self.is_terminal, self.has_percentage = is_terminal, threading.Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        if "Reading:  40%" in text:
            self.has_percentage.set()
        return super().write(text)


def test_a_slow_step_shows_its_fraction_on_a_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stderr", stderr := Stderr(is_terminal=True))
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0.01)
    progress.restart_delay()
    with progress.show_progress("Reading") as report_progress:
        report_progress(0.4)
        assert stderr.has_percentage.wait(60)
    assert stderr.getvalue().endswith(" \r")  # erased


@pytest.mark.parametrize(("is_terminal", "delay"), [(False, 0), (True, 3600)])
def test_nothing_is_written_to_a_pipe_or_before_the_delay(monkeypatch, is_terminal, delay):
    monkeypatch.setattr(sys, "stderr", stderr := Stderr(is_terminal=is_terminal))
    monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
    progress.restart_delay()
    with progress.show_progress("Reading") as report_progress:
        report_progress(0.4)
    assert stderr.getvalue() == ""
