"""Runs the programs of docs/clients.md, so that the page cannot go stale."""

import re

from harness import CHECKOUT
from harness.toolchains import Toolchain

PAGE = CHECKOUT / "docs/clients.md"
LANGUAGES = ("go", "java", "javascript", "python")
EXPECTED = "Ada knows Charles\n"


def check(toolchain: Toolchain) -> None:
    """The client that is named after a language runs that language's program, with only its address and password
    replaced."""
    language = toolchain.folder.name
    if language not in LANGUAGES:
        return
    found = re.search(f"^```{language}\n(.*?)^```", PAGE.read_text(), re.MULTILINE | re.DOTALL)
    if not found:
        raise RuntimeError(f"{PAGE} has no program in {language}.")
    source = found[1].replace("localhost:7687", toolchain.environment["PLAIN_ADDRESS"])
    printed = toolchain.run_program(source.replace("your-password", toolchain.environment["NEO4J_PASSWORD"]))
    if printed != EXPECTED:
        raise RuntimeError(f"The {language} program of {PAGE} printed {printed!r}, and not {EXPECTED!r}.")
