"""This checkout's Weft through its Java API, timed inside a JVM of its own."""

import datetime
import json
import subprocess

from compare.options import CHECKOUT
from compare.systems.system import OutOfTimeError, Request, Run, StatementError, System


def literal(value: object) -> str:
    match value:
        case dict():
            return "{" + ", ".join(f"{key}: {literal(each)}" for key, each in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(literal, value)) + "]"
        case datetime.datetime():
            return f"localdatetime('{value.isoformat()}')"
        case datetime.date():
            return f"date('{value.isoformat()}')"
        case _:
            return json.dumps(value)


class Embedded(System):
    gives_rows = False

    def start(self) -> None:
        command = [str(CHECKOUT / "jmh" / "run"), "embedded", str(self.data), str(self.files)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.pid = self.process.pid
        self.run("RETURN 1")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def repeat(self, request: Request) -> list[Run]:
        assert self.process.stdin
        assert self.process.stdout
        sets = literal([dict(parameters) for parameters in request.parameter_sets])
        timeout = int(1000 * (request.timeout or 0))
        lines = [json.dumps(request.budget), timeout, sets, " ".join(request.statement.splitlines())]
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        if not reply.startswith("["):
            raise (OutOfTimeError if "TransactionTimedOut" in reply else StatementError)(reply)
        return [Run(seconds, ()) for seconds in json.loads(reply)]
