"""The command line."""

import argparse
import shlex
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from compare import chart, records, report
from compare.data import cache
from compare.options import CHECKOUT, Options
from compare.records import Record
from compare.suites import aging, commands, driver, imports, queries, scaling, tour, variations
from compare.systems.launch import SYSTEMS

SUITES: dict[str, Callable[[Options], Iterator[Record]]] = {
    "imports": imports.run,
    "variations": variations.run,
    "scaling": scaling.run,
    "queries": queries.run,
    "tour": tour.run,
    "commands": commands.run,
    "aging": aging.run,
    "driver": driver.run,
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="jmh/compare/run", description="Measures Weft beside its peers.")
    verbs = root.add_subparsers(dest="command", required=True)

    data = argparse.ArgumentParser(add_help=False)
    data.add_argument("names", nargs="*", metavar="REGEX", help="only what has a name that one of these matches whole")
    data.add_argument("--scale", type=float, default=1, help="multiplies the size of the data (default: 1)")
    data.add_argument("--seed", type=int, default=1, help="of the data and the parameters (default: 1)")
    data.add_argument(
        "--files",
        type=Path,
        default=Path(tempfile.gettempdir(), "weft-bench"),
        help="where generated files are kept (default: %(default)s)",
    )

    measuring = argparse.ArgumentParser(add_help=False, parents=[data])
    add = measuring.add_argument
    add("--systems", default="weft,ladybug", help=f"of {', '.join(SYSTEMS)} (default: %(default)s)")
    add("--runs", type=int, default=1, help="reports the median of this many runs (default: 1)")
    add("--effort", type=float, default=1, help="multiplies how often and how long each query runs (default: 1)")
    add("--reopen", action="store_true", help="after an import, kills the process, restarts it and checks again")
    add("--weft-options", default="", metavar="TEXT", help="for `weft serve`, such as --weft-options='--threads 1'")
    add("--json", type=Path, metavar="FILE", help="appends a JSON line for each result to this file")
    add("--against", type=Path, metavar="FILE", help="takes the other systems' results from an earlier run's lines")

    for name, suite in SUITES.items():
        verbs.add_parser(name, parents=[measuring], help=suite.__doc__)
    verbs.add_parser("generate", parents=[data], help="Generates datasets ahead of their first use.")
    verbs.add_parser("table", help="Prints the tables for a file of JSON lines.").add_argument("lines", type=Path)
    drawing = verbs.add_parser("chart", help="Draws the imports in a file of JSON lines.")
    drawing.add_argument("lines", type=Path)
    drawing.add_argument("--to", type=Path, default=CHECKOUT / "docs/imports.svg", help="(default: %(default)s)")
    return root


def measure(arguments: argparse.Namespace) -> int:
    options = Options(
        names=tuple(arguments.names),
        systems=tuple(arguments.systems.split(",")),
        files=arguments.files.resolve(),
        scale=arguments.scale,
        seed=arguments.seed,
        runs=arguments.runs,
        effort=arguments.effort,
        reopen=arguments.reopen,
        weft_options=tuple(shlex.split(arguments.weft_options)),
    )
    if unknown := set(options.systems) - set(SYSTEMS):
        sys.exit(f"There is no system called {', '.join(unknown)}. Choose from {', '.join(SYSTEMS)}.")
    earlier = records.read(arguments.against) if arguments.against else []
    measured: list[Record] = []
    try:
        for record in SUITES[arguments.command](options):
            measured.append(record)
            if arguments.json:
                records.append(arguments.json, record)
            if sys.stderr.isatty():
                print(record.name, record.system, record.problem or record.figures, file=sys.stderr)
    finally:  # An interrupted run still shows what it has.
        subjects = {record.subject for record in measured}
        sound = report.show([record for record in earlier if record.subject in subjects] + measured)
    if not measured:
        sys.exit("Nothing has such a name. A pattern must match a whole name, as 'hop.*' does.")
    return 0 if sound else 1


def main() -> int:
    arguments = parser().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    match arguments.command:
        case "generate":
            for name in Options(tuple(arguments.names)).select(cache.GENERATORS):
                print(cache.folder(name, arguments.files, arguments.scale, arguments.seed))
            return 0
        case "table":
            return 0 if report.show(records.read(arguments.lines)) else 1
        case "chart":
            chart.draw(records.read(arguments.lines), arguments.to)
            return 0
        case _:
            return measure(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
