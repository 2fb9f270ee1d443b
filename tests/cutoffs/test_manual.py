"""Run the examples in docs/."""

import re
import shlex

from tests.helpers.paths import PROJECT_ROOT


def read_first_code_block(file_name, language, heading=""):
    markdown = (PROJECT_ROOT / "docs" / file_name).read_text("utf-8")
    return re.search(f"```{language}\n(.*?)```", markdown[markdown.index(heading) :], re.DOTALL)[1]


def test_library_example_prints_its_rules(capsys):
    exec(read_first_code_block("cart.md", "python"), {})
    assert "IF GR <= 75.5 AND zone in {'B'} THEN limestone" in capsys.readouterr().out


def test_example_commands_succeed(run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in read_first_code_block("wells.md", "sh", "## Command line").splitlines():
        command, _, redirect_target = line.partition(" > ")
        exit_code, stdout, stderr = run_cli(*shlex.split(command)[1:])
        assert exit_code == 0, stderr
        if redirect_target:
            (tmp_path / redirect_target).write_text(stdout, "utf-8")
    assert "Well A" in (tmp_path / "predicted.las").read_text("utf-8")
