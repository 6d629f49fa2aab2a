"""What the suites need of a database."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from compare.options import Options
from compare.workloads.model import Graph, Query, Workload

Parameters = Mapping[str, object]


class Run(NamedTuple):
    seconds: float
    rows: Sequence[Sequence[object]]


class StatementError(Exception):
    """The system refused a statement, or failed to finish it."""


class OutOfTimeError(StatementError):
    """The statement was stopped at its timeout."""


class Request(NamedTuple):
    """A statement to run with each set of parameters in turn."""

    statement: str
    parameter_sets: Sequence[Parameters] = ({},)
    budget: float = float("inf")
    """No run starts after this many seconds."""
    timeout: float | None = None
    """For each run, in seconds."""

    def time(self, execute: Callable[[Parameters], Sequence[Sequence[object]]]) -> list[Run]:
        runs = []
        deadline = time.perf_counter() + self.budget
        for parameters in self.parameter_sets:
            started = time.perf_counter()
            rows = execute(parameters)
            ended = time.perf_counter()
            runs.append(Run(ended - started, rows))
            if ended > deadline:
                break
        return runs


class System(ABC):
    """A database that keeps its graph in `data` and reads CSV from `files`."""

    pid: int
    gives_rows = True

    def __init__(self, data: Path, files: Path, options: Options) -> None:
        self.data = data
        self.files = files
        self.options = options

    @abstractmethod
    def start(self) -> None:
        """Returns once the system answers. It may follow `kill`."""

    @abstractmethod
    def kill(self) -> None:
        """Ends the process as a crash would."""

    @abstractmethod
    def repeat(self, request: Request) -> list[Run]: ...

    def stop(self) -> None:
        self.kill()

    def start_with(self, graph: Graph) -> None:
        self.start()
        for statement in self.statements(graph.workload()):
            self.run(statement)

    def statements(self, workload: Workload) -> Sequence[str]:
        return workload.cypher

    def spelling(self, query: Query) -> str | None:
        """None if the system cannot express the query."""
        return query.cypher

    def prepare_for(self, query: Query) -> None:  # noqa: B027 - only a system with a fixed schema has anything to do
        """Declares what the query writes."""

    def run(self, statement: str, timeout: float | None = None) -> Run:
        return self.repeat(Request(statement, timeout=timeout))[0]

    def cpu_seconds(self) -> float:
        # Linux's clock for a whole process, as clock_getcpuclockid(3) gives it. /proc only counts ticks of 10 ms.
        return time.clock_gettime(~self.pid << 3 | 2)

    def megabytes(self, field: str) -> int:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{self.pid}/status").read_text().splitlines())
        return int(status[field].split()[0]) // 1024
