"""Ladybug, the maintained fork of Kuzu. It is embedded, so it is timed inside a process of its own.

That process imports this module, which therefore imports nothing large: it would count as Ladybug's memory.
As a program, it opens the folder in its first argument, and runs the lines of its input and its other arguments.
"""

import multiprocessing
import sys
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path

import ladybug

from compare.systems.system import OutOfTimeError, Parameters, Request, Run, StatementError, System
from compare.workloads.model import Query, Workload


def answer(connection: ladybug.Connection, request: Request) -> list[Run] | StatementError:
    def execute(parameters: Parameters) -> list[list[object]]:
        return connection.execute(request.statement, dict(parameters)).get_all()  # type: ignore[union-attr,return-value]

    connection.set_query_timeout(int(1000 * (request.timeout or 0)))
    try:
        return request.time(execute)
    except RuntimeError as error:
        return (OutOfTimeError if "Interrupted" in str(error) else StatementError)(str(error))


def connect(data: Path) -> ladybug.Connection:
    return ladybug.Connection(ladybug.Database(data / "graph"))


def run_all(data: Path, statements: Sequence[str]) -> None:
    connection = connect(data)
    for statement in statements:
        if isinstance(outcome := answer(connection, Request(statement)), StatementError):
            raise outcome


def serve(pipe: Connection, data: Path) -> None:
    connection = connect(data)
    pipe.send("ready")
    while True:
        pipe.send(answer(connection, pipe.recv()))


class Ladybug(System):
    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end, self.data))
        self.process.start()
        far_end.close()
        self.pid = self.process.pid or 0
        self.pipe.recv()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()

    def repeat(self, request: Request) -> list[Run]:
        self.pipe.send(request)
        outcome: list[Run] | StatementError = self.pipe.recv()
        if isinstance(outcome, StatementError):
            raise outcome
        return outcome

    def statements(self, workload: Workload) -> Sequence[str]:
        return [statement.replace("{files}", str(self.files)) for statement in workload.ladybug]

    def spelling(self, query: Query) -> str | None:
        return query.spelling(query.ladybug)

    def prepare_for(self, query: Query) -> None:
        if query.ladybug_table:
            self.run(query.ladybug_table)


if __name__ == "__main__":
    run_all(Path(sys.argv[1]), [*sys.stdin, *sys.argv[2:]])
