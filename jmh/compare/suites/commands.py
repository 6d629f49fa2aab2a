"""The command line, from launch to exit, at two sizes."""

import dataclasses
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from compare import records
from compare.data import cache
from compare.data.shop import CUSTOMERS
from compare.options import CHECKOUT, Options
from compare.records import Record
from compare.systems import ladybug, stopwatch
from compare.systems.neo4j import Neo4j
from compare.workloads.commands import COMMANDS, Command, script

CUSTOMERS_PER_STATEMENT = 40


def command_line(system: str, command: Command, data: Path, scratch: Path, options: Options) -> list[str] | None:
    """None if the system has no such command."""
    files = cache.folder(command.dataset, options.files, options.scale, options.seed)
    if system == "weft":
        words = [str(CHECKOUT / "weft"), *command.weft, f"--data={data}", *options.weft_options]
    elif system == "ladybug" and command.ladybug:
        words = ["env", f"PYTHONPATH={CHECKOUT / 'jmh'}", sys.executable, "-m", ladybug.__name__, str(data)]
        words += command.ladybug
    elif system == "neo4j" and command.neo4j:
        words = Neo4j(data, files, options).import_command(command.neo4j, scratch)
    else:
        return None
    cache.settle(files)
    return [word.replace("{files}", str(files)) for word in words]


def measure(name: str, system: str, shop: Path, options: Options) -> Record | None:
    """`shop` is the system's database for the commands that read one. The first of them makes it."""
    command = COMMANDS[name]
    with tempfile.TemporaryDirectory(prefix="weft-compare-") as folder:
        data = shop if command.stored else Path(folder, "data")
        data.mkdir(exist_ok=True)
        line = command_line(system, command, data, Path(folder), options)
        if line is None:
            return None
        if command.stored and not any(shop.iterdir()):
            filling = command_line(system, COMMANDS["import_shop"], shop, Path(folder), options)
            subprocess.run(filling or [], input="", capture_output=True, text=True, check=True)
        piped = script(int(CUSTOMERS * options.scale) // CUSTOMERS_PER_STATEMENT if command.piped else 0)
        timed = [sys.executable, "-I", stopwatch.__file__, *line]
        done = subprocess.run(timed, input=piped, cwd=folder, capture_output=True, text=True)
    record = Record("commands", name, system, options.scale, options.seed)
    if done.returncode:
        return dataclasses.replace(record, problem=done.stderr[-1000:] or "it failed")
    return dataclasses.replace(record, figures=json.loads(done.stdout))


def visit(system: str, options: Options) -> Iterator[Record]:
    with tempfile.TemporaryDirectory(prefix="weft-compare-") as shop:
        for name in options.select(COMMANDS):
            if runs := [run for _ in range(options.runs) if (run := measure(name, system, Path(shop), options))]:
                yield records.median(runs)


def run(options: Options) -> Iterator[Record]:
    """Import, export, check, backup, query and shell, at a tenth of the size and in full."""
    if "weft" in options.systems:  # A new build first records its start-up cache.
        subprocess.run([CHECKOUT / "weft", "query", "RETURN 1"], stdout=subprocess.DEVNULL, check=True)
    for system in options.systems:
        yield from records.at_two_sizes(partial(visit, system), options, "seconds")
