"""Install Cutoffs in .venv, then run it. This needs only Python 3.15 or newer, with pip.

python start.py [ARGUMENTS]        run `cutoffs`
python start.py test [ARGUMENTS]   run pytest, after installing Chromium if there is none
"""

# Python 3.8 must be able to parse and import this file, so that it can report the required version.
from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

REQUIRED_VERSION = (3, 15)
PROJECT_ROOT = Path(__file__).resolve().parent
VENV_DIRECTORY = PROJECT_ROOT / ".venv"
BROWSER_COMMANDS = ("chromium", "chromium-browser", "google-chrome")


def check_python_version() -> None:
    """Exit with installation instructions if this interpreter is older than REQUIRED_VERSION."""
    if sys.version_info[:2] >= REQUIRED_VERSION:
        return
    required = ".".join(map(str, REQUIRED_VERSION))
    actual = ".".join(map(str, sys.version_info[:3]))
    launcher = f"py -{required}" if os.name == "nt" else f"python{required}"
    sys.exit(
        f"Cutoffs needs Python {required} or newer, but {sys.executable} is Python {actual}.\n"
        f"Install Python {required} from https://www.python.org/downloads/ "
        f"(or with `uv python install {required}` or `pyenv install {required}`), then run:\n"
        f"    {launcher} start.py"
    )


def get_venv_python() -> Path:
    return VENV_DIRECTORY / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_venv_compatible() -> bool:
    """Whether .venv has this interpreter's minor version, and its base interpreter still exists.

    This runs at every start, so it reads pyvenv.cfg and starts no process.
    """
    try:
        config = (VENV_DIRECTORY / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False
    # venv writes `version`; uv and virtualenv write `version_info`.
    version = re.search(r"^version(?:_info)? *= *(\d+)\.(\d+)", config, re.MULTILINE)
    # On Windows the venv's python.exe is a launcher, which outlives the interpreter in `home`.
    home = re.search(r"^home *= *(.+)$", config, re.MULTILINE)
    return (
        version is not None
        and (int(version[1]), int(version[2])) == sys.version_info[:2]
        and home is not None
        and Path(home[1].strip()).is_dir()
        and get_venv_python().exists()
    )


def is_pip_working() -> bool:
    command = [str(get_venv_python()), "-m", "pip", "--version"]
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def create_venv() -> None:
    """Create .venv, replacing any existing one."""
    if VENV_DIRECTORY.is_symlink():
        VENV_DIRECTORY.unlink()  # --clear would empty the link's target, which is not ours
    subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV_DIRECTORY)], check=True)


def install_project(group: str | None) -> None:
    """Install the project in editable mode, with the dependency group `group` if there is one."""
    command = [str(get_venv_python()), "-m", "pip", "install", "--disable-pip-version-check"]
    command += ["-e", "."]
    if group:
        command += ["--group", group]
    subprocess.run(command, cwd=PROJECT_ROOT, check=True, stdout=sys.stderr)


def get_stamp_path(group: str | None) -> Path:
    return VENV_DIRECTORY / (f"installed-{group}" if group else "installed")


def prepare_venv(group: str | None = None) -> None:
    """Create or repair .venv and install into it, unless its stamp file is up to date."""
    # An editable installation records PROJECT_ROOT, so a moved checkout is installed again.
    inputs = (PROJECT_ROOT / "pyproject.toml").read_bytes() + bytes(PROJECT_ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    stamp_path = get_stamp_path(group)
    is_compatible = is_venv_compatible()
    if is_compatible and stamp_path.is_file() and stamp_path.read_text() == digest:
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not (is_compatible and is_pip_working()):
        if VENV_DIRECTORY.exists():
            print("Replacing .venv: it is incomplete, or another Python made it.", file=sys.stderr)
        create_venv()
    install_project(group)
    stamp_path.write_text(digest)
    get_stamp_path(None).write_text(digest)


def find_browser() -> str | None:
    """Return the path of Chromium from CUTOFFS_CHROMIUM or PATH, or None."""
    return os.environ.get("CUTOFFS_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSER_COMMANDS)), None
    )


def install_browser() -> None:
    """Install Debian's Chromium where this user may do so, and otherwise Playwright's."""
    if find_browser():
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    os_release = Path("/etc/os-release")
    if is_root and os_release.is_file() and "ID=debian" in os_release.read_text().split():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
        return
    command = [str(get_venv_python()), "-m", "playwright", "install", "chromium"]
    if is_root:
        command.append("--with-deps")
    subprocess.run(command, check=True)


def run_tests(arguments: list[str]) -> int:
    prepare_venv("test")
    install_browser()
    return subprocess.call([str(get_venv_python()), "-m", "pytest", *arguments], cwd=PROJECT_ROOT)


def run_application(arguments: list[str]) -> int:
    prepare_venv()
    command = [str(get_venv_python()), "-P", "-m", "cutoffs", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    check_python_version()
    try:
        if arguments[:1] == ["test"]:
            return run_tests(arguments[1:])
        return run_application(arguments)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed with exit code {error.returncode} at: {' '.join(error.cmd)}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
