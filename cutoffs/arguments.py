"""The argument parser. It imports only the standard library, so that `--help` is fast."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path


def _create_integer_parser(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse_integer(text: str) -> int:
        if not text.isdecimal() or not minimum <= int(text) <= maximum:
            raise argparse.ArgumentTypeError(
                f"{text} is not a whole number from {minimum} to {maximum}"
            )
        return int(text)

    return parse_integer


def _parse_pair(text: str) -> tuple[str, str]:
    name, separator, value = text.partition("=")
    if not separator or not name:
        raise argparse.ArgumentTypeError(f"{text} lacks its NAME= part")
    return name, value


def _parse_non_negative_number(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+(e-?\d)?", text):
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0")
    return float(text)


def _parse_origin(text: str) -> str:
    if not re.fullmatch(r"https?://[^/\s]+/?", text):
        raise argparse.ArgumentTypeError(f"{text} is not an address like https://lab.example.org")
    return text.rstrip("/")


def _add_pair_option(
    command: argparse.ArgumentParser, option: str, metavar: str, help_text: str
) -> None:
    """Add a repeatable `option` whose values have the form NAME=VALUE."""
    command.add_argument(
        option, type=_parse_pair, action="append", default=[], metavar=metavar, help=help_text
    )


def _add_source_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="LAS, CSV, TSV or xlsx files"
    )
    command.add_argument(
        "--intervals", type=Path, metavar="FILE", help="a table of well, top, base and facies"
    )
    command.add_argument(
        "--field",
        metavar="NAME",
        help="teaching, random-geology, johan-sverdrup, troll-area, or one you uploaded",
    )
    command.add_argument(
        "--seed",
        type=_create_integer_parser(0, 2**63 - 1),
        metavar="N",
        help="the seed of a synthetic field",
    )
    _add_pair_option(
        command,
        "--curve",
        "NAME=LOG",
        "say what a curve is: GR, RHOB, DEPTH, FACIES, ignore, ...; NAME may be FILE:CURVE",
    )
    _add_pair_option(
        command,
        "--unit",
        "NAME=UNIT",
        "say what unit a curve is in: ft, kg/m3, %%, ...; NAME may be FILE:CURVE",
    )
    command.add_argument(
        "--depth-unit", default="", metavar="UNIT", help="m or ft, for files that state none"
    )
    _add_pair_option(
        command, "--table", "FILE=KIND", "say what a table is: logs, tops, intervals or ignore"
    )
    _add_pair_option(
        command, "--pair", "NAME=WELL", "say which well a name in a file is; NAME= leaves it out"
    )
    _add_pair_option(command, "--facies", "OLD=NEW", "rename or merge a facies; OLD= leaves it out")
    _add_pair_option(command, "--range", "WELL=TOP:BASE", "keep only these depths (m, if stated)")
    command.add_argument(
        "--normalise-gr", action="store_true", help="give every well the same GR range"
    )
    command.add_argument(
        "--gr-zone", default="", metavar="ZONE", help="normalise GR by its range in this zone"
    )
    command.add_argument(
        "--gr-interval", default="", metavar="TOP:BASE", help="or by its range at these depths (m)"
    )
    command.add_argument(
        "--key-well", default="", metavar="WELL", help="normalise GR to this training well's range"
    )
    command.add_argument(
        "--zone", action="append", default=[], metavar="NAME", help="keep only this zone; repeats"
    )
    command.add_argument(
        "--filter",
        action="append",
        default=[],
        metavar="LOG=LOW:HIGH",
        help="keep only rows in this range; bounds are included, and either may be empty; repeats",
    )
    command.add_argument(
        "--drop-bad-hole", action="store_true", help="leave out rows by DRHO, and by CALI with BS"
    )


def _add_serve_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_create_integer_parser(0, 65535),
        metavar="N",
        help="default: 8050, or a free one if that is taken",
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="H",
        help="0.0.0.0 lets a class join (default: 127.0.0.1)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--database",
        metavar="URL",
        help="PostgreSQL for classes (default: an SQLite file)",
    )
    parser.add_argument(
        "--public-url",
        type=_parse_origin,
        metavar="URL",
        help="the address that students use, behind a proxy",
    )


def _add_grow_arguments(grow: argparse.ArgumentParser) -> None:
    grow.add_argument(
        "--validate",
        action="append",
        default=[],
        metavar="WELL",
        help="a well to hold out; repeats (default: the last labelled one)",
    )
    grow.add_argument(
        "--logs",
        help="may include VSH_GR, PHI_D and ND_SEP (default: GR,RHOB, or the best-covered pair)",
    )
    grow.add_argument(
        "--depth",
        type=_create_integer_parser(0, 10**6),
        default=2,
        metavar="N",
        help="default: 2; 0 for unlimited",
    )
    grow.add_argument("--json", action="store_true", help="print JSON")
    grow.add_argument(
        "--blind",
        action="append",
        default=[],
        metavar="WELL",
        help="a well to keep out of it all; repeats",
    )
    grow.add_argument("--open-blind", action="store_true", help="score the blind wells too")
    grow.add_argument("--criterion", choices=["gini", "entropy"], default="gini")
    grow.add_argument(
        "--leaf-size",
        type=_create_integer_parser(1, 10**7),
        default=1,
        metavar="N",
        help="min_samples_leaf",
    )
    grow.add_argument(
        "--pruning", type=_parse_non_negative_number, default=0.0, metavar="ALPHA", help="ccp_alpha"
    )
    grow.add_argument("--balance", action="store_true", help="weigh every facies the same")
    grow.add_argument(
        "--leave-out-wells",
        action="store_true",
        help="also score each depth with each well left out in turn",
    )
    tree_source = grow.add_mutually_exclusive_group()
    tree_source.add_argument(
        "--tree", type=Path, metavar="FILE", help="use a saved tree instead of growing one"
    )
    tree_source.add_argument(
        "--cutoffs", metavar="TEXT", help="use the cutoffs from a Play link, such as x68_o_y2.4_o_o"
    )
    _add_pair_option(
        grow,
        "--export",
        "KIND=FILE",
        "write text, table, python, sql, formula, formula-semicolon, calculator, las, csv, "
        "zones, png, svg, report or tree",
    )
    predicted_wells = grow.add_mutually_exclusive_group()
    predicted_wells.add_argument(
        "--well",
        action="append",
        default=[],
        metavar="WELL",
        help="a well for las, csv and zones; repeats (default: the first validation well)",
    )
    predicted_wells.add_argument(
        "--all-wells", action="store_true", help="every well in one csv or zones, or a zip of las"
    )
    grow.add_argument(
        "--min-bed",
        type=_parse_non_negative_number,
        default=0.0,
        metavar="METRES",
        help="merge thinner predicted beds into their neighbours (default: off)",
    )
    _add_pair_option(grow, "--colour", "FACIES=#RRGGBB", "for the pictures")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "cutoffs",
        description=(
            "Place cutoffs on a crossplot and try to beat a decision tree. With "
            "no command, serve the app."
        ),
        epilog=(
            "CUTOFFS_HOME moves the data directory. CUTOFFS_WELLS names a directory that "
            "already holds the real wells."
        ),
    )
    _add_serve_arguments(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    convert = commands.add_parser("convert", help="print wells as one tidy CSV table")
    _add_source_arguments(convert)
    convert.set_defaults(validate=[], blind=[], colour=[])  # field options that only grow has

    grow = commands.add_parser("grow", help="grow a tree; print its rules and scores")
    _add_source_arguments(grow)
    _add_grow_arguments(grow)

    download = commands.add_parser("download", help="fetch real wells for offline use")
    download.add_argument(
        "field", nargs="?", metavar="FIELD", help="johan-sverdrup or troll-area (default: both)"
    )
    return parser
