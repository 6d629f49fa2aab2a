"""Generates each dataset once for each scale and seed."""

import fcntl
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from compare.data import network, plain, shop, varied
from compare.data.columns import Random

GENERATORS: dict[str, Callable[[Random, Path, float], None]] = {
    generator.__name__: generator
    for generator in (*plain.GENERATORS, *varied.GENERATORS, network.network, shop.shop, shop.shop_workbook)
}

CHUNK_BYTES = 1 << 24


def once(target: Path, fill: Callable[[Path], None]) -> Path:
    """Fills the folder unless an earlier run finished doing so. Runs at the same time take turns."""
    complete = target / "complete"
    if not complete.exists():
        target.mkdir(parents=True, exist_ok=True)
        with (target / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                fill(target)
                complete.touch()
    return target


def folder(name: str, root: Path, scale: float, seed: int) -> Path:
    generate = GENERATORS[name]
    return once(root / f"{name}-{scale:g}-{seed}", lambda target: generate(np.random.default_rng(seed), target, scale))


def settle(files: Path) -> None:
    """Lets every system start with a quiet disk, and with the files in the page cache."""
    os.sync()
    buffer = bytearray(CHUNK_BYTES)
    for path in files.glob("*.csv*"):
        with path.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass


def count_lines(path: Path) -> int:
    with path.open("rb", buffering=0) as file:
        return sum(chunk.count(b"\n") for chunk in iter(lambda: file.read(CHUNK_BYTES), b""))
