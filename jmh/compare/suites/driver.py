"""Starts each server for the benchmarks that use the Java driver, which are in `dev.weft.jmh.driver`."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from compare import records
from compare.options import CHECKOUT, Options
from compare.records import Record
from compare.systems.bolt import BoltServer
from compare.systems.launch import running_on


def scenarios(name: str, options: Options) -> Iterator[Record]:
    only = f"^({'|'.join(options.names)})$" if options.names else "."
    with tempfile.TemporaryDirectory() as files, running_on(name, Path(files), options) as server:
        assert isinstance(server, BoltServer)
        flags = [f"--import-dir={files}", f"--effort={options.effort}", f"--only={only}"]
        command = [str(CHECKOUT / "jmh/run"), "driver", server.uri, str(server.pid), *flags]
        lines = subprocess.check_output(command, text=True).splitlines()
    for figures in map(json.loads, lines):
        yield Record("driver", figures.pop("scenario"), name, options.scale, options.seed, figures)


def run(options: Options) -> Iterator[Record]:
    """Batches, streaming and point reads through the Java driver, on each system that is a server."""
    for name in options.systems:
        if name != "ladybug":
            runs = [list(scenarios(name, options)) for _ in range(options.runs)]
            yield from map(records.median, zip(*runs, strict=True))
