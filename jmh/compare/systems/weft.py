"""This checkout's Weft."""

import contextlib
import subprocess

from compare.options import CHECKOUT
from compare.systems.bolt import BoltServer


class Weft(BoltServer):
    def command(self, address: str) -> list[str]:
        storage = ["--data", str(self.data)] if self.options.durable else []
        access = ["--import-dir", str(self.files), "--bolt", address, "--http", "off"]
        return [str(CHECKOUT / "weft"), "serve", *storage, *access, *self.options.weft_options]

    def stop(self) -> None:
        """Lets the JVM exit by itself, so that a profiler in it can write its file."""
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=5)
        self.kill()
