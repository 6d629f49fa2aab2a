"""The two servers that a client gets: both empty, durable and behind a password, and one of them behind TLS."""

import re
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import ENVIRONMENT


@contextmanager
def running(weft: list[str], folder: Path) -> Iterator[dict[str, str]]:
    """Yields the environment variables that tell a client where they are, and whom to trust."""
    password = secrets.token_hex(12)
    certificate, key = make_certificate(folder)
    tls = ["--tls-cert", str(certificate), "--tls-key", str(key)]
    with (
        serving(weft, folder / "plain", password, []) as plain_port,
        serving(weft, folder / "tls", password, tls) as tls_port,
    ):
        yield {
            "NEO4J_URI": f"neo4j://localhost:{plain_port}",
            "NEO4J_USERNAME": "neo4j",
            "NEO4J_PASSWORD": password,
            "PLAIN_ADDRESS": f"localhost:{plain_port}",
            "TLS_ADDRESS": f"localhost:{tls_port}",
            "SSL_CERT_FILE": str(certificate),
            "NODE_EXTRA_CA_CERTS": str(certificate),
        }


def logs(folder: Path) -> str:
    return "".join(f"The {log.parent.name} server's log:\n{log.read_text()}" for log in sorted(folder.glob("*/log")))


def make_certificate(folder: Path) -> tuple[Path, Path]:
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(["openssl", *request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


@contextmanager
def serving(weft: list[str], folder: Path, password: str, options: list[str]) -> Iterator[int]:
    folder.mkdir()
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*weft, "serve", "--data", folder / "graph", "--bolt", "127.0.0.1:0", "--http", "off", *options],
            env=ENVIRONMENT | {"WEFT_PASSWORD": password},
            stdout=output,
            stderr=output,
        )
    try:
        while not (ready := re.search(r"is ready at \S+://127\.0\.0\.1:(\d+)\D", log.read_text())):
            if process.poll() is not None:
                raise RuntimeError("Weft did not start.")
            time.sleep(0.05)
        yield int(ready[1])
    finally:
        process.kill()
        process.wait()
