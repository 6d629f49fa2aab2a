"""Times one import, and reads it back."""

import re
from pathlib import Path
from typing import NamedTuple

from compare import records
from compare.answers import fingerprint
from compare.data import cache
from compare.options import Options
from compare.records import Record
from compare.systems.launch import running
from compare.systems.system import StatementError, System
from compare.workloads.model import Workload


class Loaded(NamedTuple):
    seconds: float
    check_seconds: float
    answers: list[str]


def check(system: System, workload: Workload) -> tuple[float, list[str]]:
    runs = [system.run(query) for query in workload.checks]
    return sum(run.seconds for run in runs), [fingerprint(run.rows) for run in runs]


def load(system: System, workload: Workload, timeout: float | None = None) -> Loaded:
    for statement in workload.setup:
        system.run(statement, timeout)
    steps = [system.run(statement, timeout) for statement in system.statements(workload)]
    check_seconds, answers = check(system, workload)
    return Loaded(sum(step.seconds for step in steps), check_seconds, answers or [fingerprint(steps[-1].rows)])


def on_weft(suite: str, name: str, workload: Workload, options: Options, timeout: float | None = None) -> Record:
    """The median time and memory of loading into a fresh server."""

    def once() -> Record:
        subject = (suite, name, "weft", options.scale, options.seed)
        with running("weft", workload.dataset, options) as weft:
            try:
                loaded = load(weft, workload, timeout)
            except StatementError as error:
                return Record(*subject, problem=str(error))
            figures = {"seconds": loaded.seconds, "peak_mb": weft.megabytes("VmHWM")}
            return Record(*subject, figures, answers=loaded.answers)

    return records.median([once() for _ in range(options.runs)])


def files_read(workload: Workload, options: Options) -> list[Path]:
    """Of the timed statements. Where a statement computes a name, every file that starts like it counts."""
    folder = cache.folder(workload.dataset, options.files, options.scale, options.seed)
    starts = tuple(start for statement in workload.cypher for start in re.findall("'file:///([^']+)'", statement))
    return [file for file in folder.iterdir() if file.name.startswith(starts)]


def rows_read(workload: Workload, options: Options) -> int:
    return sum(map(cache.count_lines, files_read(workload, options)))


def bytes_read(workload: Workload, options: Options) -> int:
    return sum(file.stat().st_size for file in files_read(workload, options))
