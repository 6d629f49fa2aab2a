"""A server process, reached with Neo4j's Python driver."""

import logging
import socket
import subprocess
import tempfile
import time
from abc import abstractmethod

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from compare.systems.system import OutOfTimeError, Request, Run, StatementError, System

logging.getLogger("neo4j").setLevel(logging.CRITICAL)

START_SECONDS = 600


class BoltServer(System):
    reader: neo4j.Transaction | None = None

    @abstractmethod
    def command(self, address: str) -> list[str]: ...

    def start(self) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.uri = f"bolt://{address}"
        self.driver = neo4j.GraphDatabase.driver(self.uri)
        with tempfile.TemporaryFile() as log:
            self.process = subprocess.Popen(self.command(address), stdout=log, stderr=log)
            self.pid = self.process.pid
            deadline = time.monotonic() + START_SECONDS
            while not self.connect():
                if self.process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read().decode()}")
                time.sleep(0.02)

    def connect(self) -> bool:
        self.session = self.driver.session(fetch_size=-1)
        try:
            self.session.run("RETURN 1").consume()
        except (DriverError, Neo4jError):
            return False
        return True

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.driver.close()

    def keep_reader_open(self, wanted: bool) -> None:
        """Begins or ends a second client's transaction, which has read the graph once."""
        if wanted and not self.reader:
            self.reader = self.driver.session().begin_transaction()
            self.reader.run("MATCH (n) RETURN n LIMIT 1").consume()
        elif self.reader and not wanted:
            self.reader.close()
            self.reader = None

    def repeat(self, request: Request) -> list[Run]:
        query = neo4j.Query(request.statement, timeout=request.timeout)
        try:
            return request.time(lambda parameters: self.session.run(query, dict(parameters)).values())
        except Neo4jError as error:
            kind = OutOfTimeError if "TransactionTimedOut" in str(error.code) else StatementError
            raise kind(error.message) from error
