"""Another way to write a plain import, and what it is held to."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from compare.answers import Rows
from compare.workloads.model import Workload


class Measure(enum.Enum):
    """What makes a variation's time comparable with its base's."""

    ROW = "per row"
    BYTE = "per byte"
    INFLATING = "but against inflating the file"


@dataclass(frozen=True)
class Variation:
    name: str
    base: Workload
    workload: Workload
    measure: Measure = Measure.ROW
    allowed: float = 2
    expected: Callable[[Path], Sequence[Rows]] | None = None
    """Computes the checks' answers from the files, where they are not the base's."""
