"""One test of each kind for each page."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from manual.pages import PAGES, anchors, examples, links
from manual.reader import Reader

RUN_ELSEWHERE = {"embedded.md", "clients.md", "CONTRIBUTING.md"}
"""By EmbeddedPageTest and clients/run. The last quotes a line of the source."""
NOT_PROGRAMS = {"text", "yaml"}
NOT_WEFT = ("#", "mvn ", "tar ", "ln ", "docker ", "java ", "jmh/")
"""They build, install or measure it. `check-archive` does what the second and third do."""


def commands(script: str) -> list[str]:
    lines = [line for line in script.replace("\\\n", " ").splitlines() if line and not line.startswith(NOT_WEFT)]
    for line in lines:
        assert line.startswith(("./weft ", "WEFT_", "openssl ")), "Fence it as `text` if it is not a command."
    return lines


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page) and page.name not in RUN_ELSEWHERE], ids=lambda page: page.name
)
def test_the_examples_run_in_order(page: Path, tmp_path: Path) -> None:
    reader = Reader(tmp_path)
    with ExitStack() as cleanup:
        cleanup.callback(reader.stop_server)
        # A page may use a certificate before it shows how to make one.
        for language, text in sorted(examples(page), key=lambda example: not example.text.startswith("openssl")):
            match language:
                case "sh":
                    for command in commands(text):
                        reader.shell(command)
                case "cypher":
                    reader.cypher(text)
                case "python":
                    reader.python(text)
                case "console":
                    reader.transcript(text)
                case _:
                    assert language in NOT_PROGRAMS, text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page: Path) -> None:
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
