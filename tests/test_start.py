"""The launcher, on real virtual environments. `pip install` is mocked, so no network is used."""

import ast
import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from unittest.mock import Mock, call

import pytest

import start

SCRIPT_PATH = Path(start.__file__)


@pytest.fixture
def project_root(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("[project]\n")
    monkeypatch.setattr(start, "PROJECT_ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV_DIRECTORY", tmp_path / ".venv")
    return tmp_path


@pytest.fixture
def install_project(project_root, monkeypatch):
    monkeypatch.setattr(start, "install_project", Mock())
    return start.install_project


@pytest.fixture
def create_venv(install_project, monkeypatch):
    """Skip the installation of pip, which takes seconds."""
    monkeypatch.setattr(start, "create_venv", Mock(side_effect=create_venv_without_pip))
    monkeypatch.setattr(start, "is_pip_working", lambda: True)
    return start.create_venv


def create_venv_without_pip():
    venv.create(start.VENV_DIRECTORY, clear=True, symlinks=os.name != "nt")


def replace_config_line(key, line):
    path = start.VENV_DIRECTORY / "pyvenv.cfg"
    path.write_text(re.sub(rf"(?m)^{key} = .*$", line, path.read_text()))


def test_script_parses_with_the_grammar_of_python_3_8():
    ast.parse(SCRIPT_PATH.read_text(encoding="utf-8"), feature_version=(3, 8))


def test_required_version_matches_the_project_files():
    version = ".".join(map(str, start.REQUIRED_VERSION))
    pyproject = tomllib.loads((SCRIPT_PATH.parent / "pyproject.toml").read_text(encoding="utf-8"))
    assert pyproject["project"]["requires-python"] == f">={version}"
    assert (SCRIPT_PATH.parent / ".python-version").read_text().strip() == version


@pytest.mark.parametrize("version", [(3, 8, 18), (3, 14, 8)])
def test_old_python_gets_both_versions_and_instructions(version, create_venv, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as exit_info:
        patch.setattr(sys, "version_info", version)
        start.main([])
    message = str(exit_info.value)
    assert "needs Python 3.15 or newer" in message
    assert f"is Python {'.'.join(map(str, version))}" in message
    assert "https://www.python.org/downloads/" in message
    create_venv.assert_not_called()


def test_second_start_runs_no_subprocess(create_venv, install_project, monkeypatch):
    start.prepare_venv()
    monkeypatch.setattr(start, "is_pip_working", Mock())
    monkeypatch.setattr(subprocess, "Popen", Mock())
    start.prepare_venv()
    create_venv.assert_called_once()
    install_project.assert_called_once()
    start.is_pip_working.assert_not_called()
    subprocess.Popen.assert_not_called()


def test_changed_pyproject_is_installed_into_the_same_venv(
    project_root, create_venv, install_project
):
    start.prepare_venv()
    (project_root / "pyproject.toml").write_text("[project]\nname = 'changed'\n")
    start.prepare_venv()
    assert create_venv.call_count == 1
    assert install_project.call_count == 2


@pytest.mark.parametrize(
    ("groups", "expected_groups"),
    [([None, "test", "test", None], [None, "test"]), (["test", None], ["test"])],
)
def test_each_group_is_installed_once(groups, expected_groups, create_venv, install_project):
    for group in groups:
        start.prepare_venv(group)
    assert install_project.call_args_list == [call(group) for group in expected_groups]


@pytest.mark.parametrize(
    "damage_venv",
    [
        pytest.param(lambda: replace_config_line("version", "version = 3.11.7"), id="old version"),
        pytest.param(lambda: replace_config_line("home", "home = absent"), id="no base Python"),
        pytest.param(lambda: start.get_venv_python().unlink(), id="no executable"),
        pytest.param(lambda: (start.VENV_DIRECTORY / "pyvenv.cfg").unlink(), id="no config"),
        pytest.param(
            lambda: (start.VENV_DIRECTORY / "pyvenv.cfg").write_bytes(b"\xff"), id="corrupt config"
        ),
    ],
)
def test_incompatible_venv_is_replaced_despite_its_stamp(damage_venv, create_venv, install_project):
    start.prepare_venv()
    damage_venv()
    start.prepare_venv()
    assert create_venv.call_count == install_project.call_count == 2
    assert start.is_venv_compatible()


def test_another_patch_release_is_compatible(project_root):
    create_venv_without_pip()
    major, minor = sys.version_info[:2]
    replace_config_line("version", f"version_info = {major}.{minor}.99")
    assert start.is_venv_compatible()


@pytest.mark.slow
def test_venv_without_pip_is_replaced(install_project, capsys):
    create_venv_without_pip()
    assert not start.is_pip_working()
    start.prepare_venv()
    assert start.is_pip_working()
    install_project.assert_called_once()
    assert "Replacing .venv" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="creating a symbolic link needs a privilege")
def test_replacing_a_linked_venv_does_not_clear_the_target(project_root, monkeypatch):
    target = project_root / "other-venv"
    target.mkdir()
    start.VENV_DIRECTORY.symlink_to(target)
    monkeypatch.setattr(subprocess, "run", Mock())
    start.create_venv()
    assert not start.VENV_DIRECTORY.is_symlink()
    assert target.is_dir()


def test_failed_installation_is_reported_and_retried(create_venv, install_project):
    install_project.side_effect = [subprocess.CalledProcessError(2, ["pip", "install"]), None]
    with pytest.raises(SystemExit, match="exit code 2 at: pip install"):
        start.main(["test"])
    start.prepare_venv("test")
    assert install_project.call_count == 2


def test_test_command_installs_the_test_group_and_runs_pytest(create_venv, monkeypatch):
    monkeypatch.setattr(start, "install_browser", Mock())
    monkeypatch.setattr(subprocess, "call", Mock(return_value=5))
    assert start.main(["test", "-m", "quick"]) == 5
    start.install_project.assert_called_once_with("test")
    assert subprocess.call.call_args.args[0][1:] == ["-m", "pytest", "-m", "quick"]


@pytest.mark.parametrize(
    ("group", "expected_arguments"), [(None, ["-e", "."]), ("test", ["-e", ".", "--group", "test"])]
)
def test_pip_receives_the_dependency_group(group, expected_arguments, project_root, monkeypatch):
    monkeypatch.setattr(subprocess, "run", Mock())
    start.install_project(group)
    assert subprocess.run.call_args.args[0][-len(expected_arguments) :] == expected_arguments
