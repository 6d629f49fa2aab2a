"""How each language installs a client, runs a program with it, and runs its tests."""

import json
import re
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar
from xml.etree import ElementTree

from harness import CHECKOUT, CLIENTS, ENVIRONMENT

TIMEOUT_SECONDS = 1800

NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "GRAPHITI_TELEMETRY_ENABLED": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "NPM_CONFIG_AUDIT": "false",
    "NPM_CONFIG_FUND": "false",
    "NPM_CONFIG_UPDATE_NOTIFIER": "false",
}


class Toolchain(ABC):
    manifest: ClassVar[str]

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = ENVIRONMENT | NO_TELEMETRY
        self.transcript = ""

    @abstractmethod
    def package(self) -> str:
        """The name and version of the client, which is the first dependency of its manifest."""

    @abstractmethod
    def install(self) -> None: ...

    @abstractmethod
    def run_program(self, source: str) -> str:
        """Returns what the program prints."""

    @abstractmethod
    def test(self) -> None: ...

    def read_manifest(self) -> str:
        return (self.folder / self.manifest).read_text()

    def save(self, name: str, source: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(source)
        return path

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        self.transcript += done.stdout + done.stderr
        done.check_returncode()
        return done.stdout


class Python(Toolchain):
    """An environment for each client, because they ask for different versions of the driver."""

    manifest = "requirements.txt"

    def package(self) -> str:
        return self.read_manifest().splitlines()[0].replace("==", " ")

    def install(self) -> None:
        environment = self.run(CHECKOUT / "build/python-environment", CLIENTS / self.manifest, self.manifest)
        self.python = Path(environment.strip(), "bin/python")

    def run_program(self, source: str) -> str:
        return self.run(self.python, self.save("example.py", source))

    def test(self) -> None:
        self.run(self.python, "-m", "pytest", "--quiet", "--tb=short")


class Node(Toolchain):
    manifest = "package.json"

    def package(self) -> str:
        return " ".join(next(iter(json.loads(self.read_manifest())["dependencies"].items())))

    def install(self) -> None:
        self.run("npm", "ci", "--ignore-scripts", "--prefer-offline")

    def run_program(self, source: str) -> str:
        return self.run("node", self.save("example.mjs", source))

    def test(self) -> None:
        self.run("node", "--test", "--test-concurrency=1", "--test-reporter=spec")


class Go(Toolchain):
    manifest = "go.mod"

    def package(self) -> str:
        return str(re.findall(r"^require (.*)", self.read_manifest(), re.MULTILINE)[0])

    def install(self) -> None:
        self.run("go", "mod", "download")

    def run_program(self, source: str) -> str:
        return self.run("go", "run", self.save("example/main.go", source))

    def test(self) -> None:
        self.run("go", "test", "-count=1", ".")


class Maven(Toolchain):
    manifest = "pom.xml"

    def package(self) -> str:
        project = ElementTree.fromstring(self.read_manifest())
        first = "{*}dependencies/{*}dependency/{*}"
        version = project.findtext(first + "version") or project.findtext("{*}parent/{*}version")
        return f"{project.findtext(first + 'artifactId')} {version}"

    def install(self) -> None:
        self.maven("dependency:build-classpath", "-Dmdep.outputFile=classpath")

    def run_program(self, source: str) -> str:
        return self.run("java", "-cp", (self.folder / "classpath").read_text(), self.save("Example.java", source))

    def test(self) -> None:
        self.maven("test")

    def maven(self, *arguments: str) -> None:
        self.run("mvn", "--batch-mode", "--quiet", *arguments)


TOOLCHAINS: list[type[Toolchain]] = [Python, Node, Go, Maven]
