"""Installs each client, starts Weft for it, and runs its checks.

A client is a folder of `clients/`. Its manifest pins the client and says which language's toolchain builds and tests
it. The folder is copied before anything runs, so nothing is written to the checkout. The checks find their servers in
the environment: see `servers`.
"""

import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
CLIENTS = CHECKOUT / "clients"

# Without the user's own settings, which could point a client at a real database, or change what the servers do.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("NEO4J_", "NEOMODEL_", "WEFT_"))
}
