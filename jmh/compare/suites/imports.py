"""The plain imports, on each system."""

import time
from collections.abc import Iterator

from compare import records
from compare.options import Options
from compare.records import Record
from compare.suites.loading import check, load
from compare.systems.launch import running
from compare.workloads.imports import IMPORTS

IDLE_SECONDS = 3


def measure(name: str, system_name: str, options: Options) -> Record:
    workload = IMPORTS[name]
    problem = ""
    with running(system_name, workload.dataset, options) as system:
        loaded = load(system, workload)
        time.sleep(IDLE_SECONDS)
        figures = {
            "seconds": loaded.seconds,
            "check_seconds": loaded.check_seconds,
            "peak_mb": system.megabytes("VmHWM"),
            "idle_mb": system.megabytes("VmRSS"),
            "disk_mb": sum(file.stat().st_size for file in system.data.rglob("*") if file.is_file()) >> 20,
        }
        if options.reopen and workload.checks:
            system.kill()
            started = time.perf_counter()
            system.start()
            figures["reopen_seconds"] = time.perf_counter() - started
            if check(system, workload)[1] != loaded.answers:
                problem = "it gave another answer after a restart"
    subject = ("imports", name, system_name, options.scale, options.seed)
    return Record(*subject, figures, problem=problem, answers=loaded.answers)


def run(options: Options) -> Iterator[Record]:
    """The seven plain imports, on each system."""
    for name in options.select(IMPORTS):
        for system in options.systems:
            yield records.median([measure(name, system, options) for _ in range(options.runs)])
