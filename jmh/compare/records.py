"""One system's result for one workload, which is also one JSON line."""

import dataclasses
import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Figures = dict[str, float]

FEW_RUNS = 100
"""With fewer runs than this, a query's mean depends on which parameters it got."""


@dataclass(frozen=True)
class Record:
    suite: str
    name: str
    system: str
    scale: float
    seed: int
    figures: Figures = field(default_factory=dict)
    note: str = ""
    problem: str = ""
    """A failure or a wrong answer."""
    answers: list[str] = field(default_factory=list)
    """Fingerprints: of an import's checks, or of a query's first runs."""
    agreement: float = 1
    """The share of the answers that must be the same as Weft's."""
    milliseconds: list[float] = field(default_factory=list)
    """Of a query's first runs, so that systems which managed only a few are compared on the same parameters."""

    @property
    def subject(self) -> tuple[str, str, float, int]:
        """Records with the same subject can be compared."""
        return self.suite, self.name, self.scale, self.seed


def median(runs: Sequence[Record]) -> Record:
    """Takes each figure's median. A problem in any run is a problem of them all."""
    if failed := [run for run in runs if run.problem]:
        return failed[0]
    shared = min(len(run.answers) for run in runs)
    if len({tuple(run.answers[:shared]) for run in runs}) > 1:
        return dataclasses.replace(runs[0], problem="its answers differ from run to run")
    finished = [run for run in runs if run.figures] or runs
    return dataclasses.replace(
        finished[0],
        figures={key: statistics.median(run.figures[key] for run in finished) for key in finished[0].figures},
        milliseconds=[statistics.median(run) for run in zip(*(run.milliseconds for run in finished), strict=False)],
    )


def time_ratio(one: Record, other: Record) -> float:
    """How many times as long a query took in the one record as in the other."""
    shared = min(len(one.milliseconds), len(other.milliseconds))
    if shared < FEW_RUNS:
        return sum(one.milliseconds[:shared]) / sum(other.milliseconds[:shared])
    return one.figures["ms"] / other.figures["ms"]


def append(file: Path, record: Record) -> None:
    with file.open("a", encoding="utf-8") as lines:
        print(json.dumps(dataclasses.asdict(record), ensure_ascii=False), file=lines)


def read(file: Path) -> list[Record]:
    return [Record(**json.loads(line)) for line in file.read_text(encoding="utf-8").splitlines()]


def by_subject(records: Sequence[Record]) -> list[dict[str, Record]]:
    """Groups the records that can be compared, by system. A later record replaces an earlier one."""
    groups: dict[tuple[str, str, float, int], dict[str, Record]] = {}
    for record in records:
        groups.setdefault(record.subject, {})[record.system] = record
    return list(groups.values())
