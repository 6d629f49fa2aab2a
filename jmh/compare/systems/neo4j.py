"""Neo4j Community, run from the jars that Maven fetches."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from compare.data.cache import once
from compare.options import CHECKOUT, Options
from compare.systems.bolt import BoltServer
from compare.systems.neo4j_import import import_options
from compare.workloads.model import Graph, Query, Workload
from compare.workloads.statements import batched

VERSION = "2026.08.1"

SILENCE = {
    "dbms.usage_report.enabled": "false",
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
}
"""Without these, Neo4j reports its use and announces itself on the network."""


def fetch(folder: Path) -> None:
    print(f"Fetching Neo4j {VERSION} into {folder}", file=sys.stderr)
    maven = ["mvn", "-q", "-B", "-f", str(Path(__file__).with_name("neo4j-pom.xml")), f"-Dneo4j.version={VERSION}"]
    subprocess.run([*maven, "dependency:copy-dependencies", f"-DoutputDirectory={folder}"], check=True, stdout=2)


class Neo4j(BoltServer):
    def __init__(self, data: Path, files: Path, options: Options) -> None:
        super().__init__(data, files, options)
        jars = once(options.files / f"neo4j-{VERSION}", fetch)
        home = subprocess.check_output(CHECKOUT / "build/java-home", text=True).strip()
        opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]
        self.java = [f"{home}/bin/java", "-Xmx4g", "--enable-native-access=ALL-UNNAMED", *opens, "-cp", f"{jars}/*"]

    def configure(self, address: str) -> None:
        settings = SILENCE | {
            "server.bolt.listen_address": address,
            "server.http.enabled": "false",
            "dbms.security.auth_enabled": "false",
            "server.directories.import": str(self.files),
            "server.memory.pagecache.size": "8g",
        }
        (self.data / "neo4j.conf").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))

    def command(self, address: str) -> list[str]:
        self.configure(address)
        return [*self.java, "org.neo4j.server.Neo4jCommunity", f"--home-dir={self.data}", f"--config-dir={self.data}"]

    def start_with(self, graph: Graph) -> None:
        """LOAD CSV would take it many minutes, so it starts from a copy of a store that is built once."""
        store = once(Path(f"{self.files}-neo4j-{VERSION}"), lambda folder: self.build_store(graph, folder))
        shutil.copytree(store / "data", self.data / "data")
        os.sync()
        self.start()

    def import_command(self, graph: Graph, scratch: Path) -> list[str]:
        """Runs the offline importer, on copies of the files that this writes to `scratch`."""
        self.configure("127.0.0.1:0")  # The importer reads the same settings, and must be as silent.
        homes = ["env", f"NEO4J_HOME={self.data}", f"NEO4J_CONF={self.data}"]
        options = import_options(graph, self.files, scratch)
        return [*homes, *self.java, "org.neo4j.cli.AdminTool", "database", "import", "full", "neo4j", *options]

    def build_store(self, graph: Graph, folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            command = self.import_command(graph, Path(scratch))
            done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"Neo4j's importer failed:\n{done.stdout}{done.stderr}")
        self.start()
        for statement in [*graph.indexes(), "CALL db.awaitIndexes(3600)"]:
            self.run(statement)
        self.process.terminate()
        self.process.wait()
        self.driver.close()
        shutil.rmtree(folder / "data", ignore_errors=True)  # of a run that was interrupted here
        shutil.move(self.data / "data", folder)

    def statements(self, workload: Workload) -> Sequence[str]:
        """Batches the writes, as Neo4j's manual advises."""
        return [batched(statement, 50_000) for statement in workload.cypher]

    def spelling(self, query: Query) -> str | None:
        return query.spelling(query.neo4j)
