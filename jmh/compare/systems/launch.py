"""Gives a system a fresh directory, and sees that neither outlives its measurement."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from compare.data import cache
from compare.options import Options
from compare.systems.ladybug import Ladybug
from compare.systems.neo4j import Neo4j
from compare.systems.system import System
from compare.systems.weft import Weft
from compare.workloads.model import Graph

SYSTEMS: dict[str, Callable[[Path, Path, Options], System]] = {
    "weft": Weft,
    "ladybug": lambda data, files, _: Ladybug(data, files),
    "neo4j": lambda data, files, _: Neo4j(data, files),
}


@contextlib.contextmanager
def running(name: str, dataset: str, options: Options, graph: Graph | None = None) -> Iterator[System]:
    """The system can read the dataset's files. It is empty, unless a graph is given."""
    files = cache.folder(dataset, options.files, options.scale, options.seed)
    cache.settle(files)
    with tempfile.TemporaryDirectory(prefix="weft-compare-") as data:
        system = SYSTEMS[name](Path(data), files, options)
        try:
            if graph:
                system.start_with(graph)
            else:
                system.start()
            yield system
        finally:
            if hasattr(system, "pid"):
                system.stop()
