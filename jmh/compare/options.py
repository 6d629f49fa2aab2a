"""What one run is asked to measure, and how."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Options:
    names: tuple[str, ...]
    systems: tuple[str, ...] = ("weft",)
    files: Path = Path()
    scale: float = 1
    seed: int = 1
    runs: int = 1
    effort: float = 1
    durable: bool = True
    reopen: bool = False
    weft_options: tuple[str, ...] = ()

    def wants(self, name: str) -> bool:
        return not self.names or any(re.fullmatch(pattern, name) for pattern in self.names)

    def select(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.wants(name)]
