"""Gives a system a fresh directory, and sees that neither outlives its measurement."""

import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from compare.data import cache
from compare.options import Options
from compare.systems.embedded import Embedded
from compare.systems.ladybug import Ladybug
from compare.systems.neo4j import Neo4j
from compare.systems.system import System
from compare.systems.weft import Weft
from compare.workloads.model import Graph

SYSTEMS: dict[str, type[System]] = {
    "weft": Weft,
    "embedded": Embedded,
    "ladybug": Ladybug,
    "neo4j": Neo4j,
}


def running(name: str, dataset: str, options: Options, graph: Graph | None = None) -> AbstractContextManager[System]:
    return running_on(name, cache.folder(dataset, options.files, options.scale, options.seed), options, graph)


@contextmanager
def running_on(name: str, files: Path, options: Options, graph: Graph | None = None) -> Iterator[System]:
    """The system can read the files. It is empty, unless a graph is given."""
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
