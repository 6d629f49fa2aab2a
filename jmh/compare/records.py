"""One system's result for one workload, which is also one JSON line."""

import dataclasses
import json
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from compare.options import Options

Figures = dict[str, float]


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
    """Of each run of a query, so that two systems can be compared on the parameters that both got to."""

    @property
    def subject(self) -> tuple[str, str, float, int]:
        """Records with the same subject can be compared."""
        return self.suite, self.name, self.scale, self.seed


def fault(*runs: Record) -> str:
    """What, if anything, is wrong with runs that should all give the same answers."""
    for run in runs:
        if run.problem:
            return run.problem
    for answers in zip(*(run.answers for run in runs), strict=False):
        if len(set(answers)) > 1:
            return f"its answers differ from run to run: {answers}"
    return ""


def median(runs: Sequence[Record]) -> Record:
    """Takes each figure's median. A problem in any run is a problem of them all."""
    if problem := fault(*runs):
        return dataclasses.replace(runs[0], problem=problem)
    middle = sorted(runs, key=lambda run: run.figures.get("ms", 0))[len(runs) // 2]
    figures = {key: statistics.median(run.figures[key] for run in runs) for key in middle.figures}
    return dataclasses.replace(middle, figures=figures)


def at_two_sizes(measure: Callable[[Options], Iterator[Record]], options: Options, figure: str) -> Iterator[Record]:
    """Measures at a tenth of the scale and then in full, and adds the `growth` of one figure between the two."""
    smaller = {record.name: record for record in measure(dataclasses.replace(options, scale=options.scale / 10))}
    yield from smaller.values()
    for record in measure(options):
        if record.figures and record.name in smaller and (before := smaller[record.name].figures):
            record.figures["growth"] = record.figures[figure] / before[figure]
        yield record


def time_ratio(one: Record, other: Record) -> float:
    """How many times as long a query took in the one record as in the other."""
    shared = min(len(one.milliseconds), len(other.milliseconds))
    return sum(one.milliseconds[:shared]) / sum(other.milliseconds[:shared])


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
