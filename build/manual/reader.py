"""Follows a page as a reader would: in a folder that holds the files it names, with the real launcher and driver."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from manual.pages import CHECKOUT

PASSWORD = "a-password-for-the-manual"
PARAMETERS = ["--param", "id=1", "--param", "moreIds=[]", "--param-text", f"password={PASSWORD}"]
SECONDS = 120


def furnish(folder: Path) -> None:
    shutil.copytree(CHECKOUT / "src-test-data/manual", folder, dirs_exist_ok=True)
    shutil.copytree(CHECKOUT / "src-test-data/manual", folder / "import")
    shutil.copytree(CHECKOUT / "src-test-data/sample", folder / "src-test-data/sample")
    (folder / "weft").symlink_to(CHECKOUT / "weft")
    (folder / "password.txt").write_text(PASSWORD)

    pyarrow.parquet.write_table(pyarrow.csv.read_csv(folder / "people.csv"), folder / "people.parquet")
    with pa.CompressedOutputStream(folder / "events.jsonl.zst", "zstd") as events:
        events.write(b'{"kind": "login", "user": 1}\n')
    workbook = openpyxl.Workbook()
    costs = workbook.create_sheet("Costs 2024")
    costs.append(["item", "amount"])
    costs.append(["rent", 950.5])
    workbook.save(folder / "budget.xlsx")


class Reader:
    """A server that an example starts runs until another command needs its port or its graph."""

    def __init__(self, folder: Path) -> None:
        furnish(folder)
        self.folder = folder
        self.server: subprocess.Popen[str] | None = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = str(probe.getsockname()[1])
        ours = {"WEFT_BOLT": f"127.0.0.1:{self.port}", "WEFT_HTTP": "off", "SSL_CERT_FILE": str(folder / "chain.pem")}
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith("WEFT_")} | ours

    def localised(self, text: str) -> str:
        """An example reaches only this reader's port and folder."""
        for public, own in (
            ("0.0.0.0", "127.0.0.1"),
            ("7687", self.port),
            ("graph.example.org", f"localhost:{self.port}"),
            ("/var/lib/weft", "graph"),
        ):
            text = text.replace(public, own)
        return text

    def run(self, *command: str, given: str = "") -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command, input=given, cwd=self.folder, env=self.variables, capture_output=True, text=True, timeout=SECONDS
        )
        assert done.returncode == 0, f"{shlex.join(command)}\n{given}\n{done.stdout}{done.stderr}"
        return done

    def serve(self, command: str) -> None:
        self.stop_server()
        self.server = subprocess.Popen(
            ["sh", "-c", f"exec env {command}"],
            cwd=self.folder,
            env=self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        said = ""
        for line in self.server.stdout or ():
            said += line
            if " is ready at " in line:
                return
        raise AssertionError(f"{command}\n{said}")

    def need_server(self) -> None:
        if not self.server:
            self.serve("./weft serve")

    def stop_server(self) -> None:
        if self.server:
            self.server.terminate()
            self.server.communicate(timeout=SECONDS)
            self.server = None

    def shell(self, line: str) -> None:
        command = self.localised(line)
        if re.match(r"[^#]*\./weft serve", command):
            self.serve(command)
            return
        if "--uri" in command:
            self.need_server()
        else:
            self.stop_server()
        self.run("sh", "-c", command)

    def python(self, program: str) -> None:
        self.need_server()
        self.run(sys.executable, "-c", f"import neo4j\npassword = {PASSWORD!r}\n{self.localised(program)}")

    def cypher(self, script: str) -> None:
        self.stop_server()
        self.run("./weft", "query", "--data", "graph", *PARAMETERS, given=script)

    def transcript(self, text: str) -> None:
        """What is typed at the shell's prompt gives, on the sample graph, the table that is shown."""
        typed = " ".join(re.findall(r"^(?:weft| {4})> (.*)", text, re.M))
        shown = [",".join(line.replace("│", " ").split()) for line in text.splitlines() if line.startswith("│")]
        sample = ["--import-dir", "src-test-data/sample", "-f", "src-test-data/sample/sample.cypher"]
        printed = self.run("./weft", "query", "--format", "csv", *sample, typed).stdout.splitlines()
        assert printed[-len(shown) :] == shown
