"""The command line of `clients/run`."""

import argparse
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import CHECKOUT, CLIENTS, servers, snippets
from harness.toolchains import TOOLCHAINS, Toolchain

# The halves of a row. The first is shown at once, since an installation can take minutes.
CLIENT = "{:<13} {:<53}"
OUTCOME = "{:<14} {:>7}"


def main() -> int:
    known = {path.parent.name: kind for kind in TOOLCHAINS for path in CLIENTS.glob(f"*/{kind.manifest}")}
    choices = ", ".join(sorted(known))
    parser = argparse.ArgumentParser(prog="clients/run", description="Runs real Neo4j clients against Weft.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"the clients to run, by default all: {choices}")
    parser.add_argument(
        "--weft", type=shlex.split, default=[str(CHECKOUT / "weft")], metavar="COMMAND", help="default: ./weft"
    )
    parser.add_argument("--verbose", action="store_true", help="show the output of checks that pass, too")
    options = parser.parse_args()
    for name in options.names:
        if name not in known:
            parser.error(f"there is no client '{name}'. Choose from: {choices}")

    print(CLIENT.format("client", "package"), OUTCOME.format("result", "seconds"))
    results = []
    for name in options.names or sorted(known):
        with tempfile.TemporaryDirectory(prefix="weft-clients-") as scratch:
            toolchain = known[name](shutil.copytree(CLIENTS, Path(scratch, "clients")) / name)
            print(CLIENT.format(name, toolchain.package()), end=" ", flush=True)
            began = time.monotonic()
            results.append(check(toolchain, options.weft, Path(scratch)))
            print(OUTCOME.format(results[-1], f"{time.monotonic() - began:.0f}"), flush=True)
            if options.verbose or results[-1] != "passed":
                print(toolchain.transcript, file=sys.stderr, flush=True)
    return 0 if set(results) == {"passed"} else 1


def check(toolchain: Toolchain, weft: list[str], scratch: Path) -> str:
    verdict = "NOT INSTALLED"
    try:
        toolchain.install()
        verdict = "FAILED"
        with servers.running(weft, scratch) as variables:
            toolchain.environment |= variables
            snippets.check(toolchain)
            toolchain.test()
    except (OSError, RuntimeError, subprocess.SubprocessError) as failure:
        toolchain.transcript += f"{failure}\n{servers.logs(scratch)}"
        return verdict
    return "passed"


# As an exception, so that the servers are stopped on the way out.
signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
sys.exit(main())
