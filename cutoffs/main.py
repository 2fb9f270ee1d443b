"""Parse the arguments and run a command. Commands load lazily, so that `--help` is fast."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from cutoffs.arguments import build_parser
lazy from cutoffs.commands import convert, download, grow, serve
lazy from cutoffs.exit_codes import EXIT_INTERRUPTED, EXIT_SUCCESS, EXIT_USER_ERROR
lazy from cutoffs.progress import restart_delay
lazy from data.errors import UserError

_STORAGE_ERRNOS = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def _configure_output() -> None:
    """Make stdout UTF-8 and buffered. Under PYTHONUNBUFFERED, a short write would not raise."""
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if sys.stdout is sys.__stdout__ and isinstance(sys.stdout.buffer, io.FileIO):
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", buffering=1, closefd=False)
    sys.stdout.reconfigure(encoding="utf-8")


def _discard_output() -> None:
    """Redirect stdout to the null device. The interpreter flushes it at exit, and would fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch_command(options: Namespace) -> None:
    match options.command:
        case "convert":
            convert.run_command(options)
        case "download":
            download.run_command(options)
        case "grow":
            grow.run_command(options)
        case None:
            serve.run_command(options)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in `arguments`, by default `sys.argv[1:]`, and return its exit code."""
    options = build_parser().parse_args(arguments)
    _configure_output()

    restart_delay()
    try:
        _dispatch_command(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:  # as in `cutoffs convert ... | head`
        _discard_output()
    except OSError as error:
        if error.errno not in _STORAGE_ERRNOS:
            raise
        _discard_output()
        destination = error.filename or "the output"
        print(f"cutoffs: Cannot write {destination}: {error.strerror}.", file=sys.stderr)
        return EXIT_USER_ERROR
    except UserError as error:
        print(f"cutoffs: {error}", file=sys.stderr)
        return EXIT_USER_ERROR
    return EXIT_SUCCESS
