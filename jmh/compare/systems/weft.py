"""This checkout's Weft."""

import contextlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

from compare.options import CHECKOUT
from compare.systems.bolt import BoltServer


class Weft(BoltServer):
    def __init__(self, data: Path, files: Path, options: Sequence[str]) -> None:
        super().__init__(data, files)
        self.options = options

    def command(self, address: str) -> list[str]:
        folders = ["--data", str(self.data), "--import-dir", str(self.files)]
        return [str(CHECKOUT / "weft"), "serve", *folders, "--bolt", address, "--http", "off", *self.options]

    def stop(self) -> None:
        """Lets the JVM exit by itself, so that a profiler in it can write its file."""
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=5)
        self.kill()
