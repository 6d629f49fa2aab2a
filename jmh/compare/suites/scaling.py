"""How Weft's imports scale with threads and with rows."""

import dataclasses
import re
import statistics
from collections.abc import Iterator

from compare import records
from compare.options import Options
from compare.records import Record
from compare.suites.loading import on_weft, rows_read
from compare.systems.launch import running
from compare.systems.system import Request
from compare.workloads.imports import IMPORTS
from compare.workloads.model import Workload

THOUSAND_ROWS = {"wide": 1e-3, "social": 3.27e-5, "payments": 2e-4, "sales": 1e-4, "feed": 1e-4}
"""The scale at which an import's last file has 1,000 rows. `typed` cannot be loaded twice."""

SMALL_LOADS = 50


def threads(name: str, workload: Workload, options: Options) -> Record:
    def on(count: int) -> Record:
        limited = dataclasses.replace(options, weft_options=(*options.weft_options, "--threads", str(count)))
        return on_weft("threads", name, workload, limited)

    one, two = on(1), on(2)
    if problem := records.fault(one, two):
        return dataclasses.replace(one, problem=problem)
    first, second = one.figures["seconds"], two.figures["seconds"]
    figures = {"seconds_on_1": first, "seconds_on_2": second, "times_as_fast": first / second}
    return dataclasses.replace(two, figures=figures)


def warmed(workload: Workload) -> Workload:
    """After the same import under other labels. On a new server the JIT takes a core that one thread leaves idle."""
    return dataclasses.replace(workload, setup=[re.sub(r"\((\w*):", r"(\1:Warm", each) for each in workload.cypher])


def rows(name: str, workload: Workload, options: Options) -> Iterator[Record]:
    for divisor in (100, 10, 1):
        smaller = dataclasses.replace(options, scale=options.scale / divisor)
        record = on_weft("rows", f"{name} at {smaller.scale:g}", workload, smaller)
        count = rows_read(workload, smaller)
        rate = {} if record.problem else {"rows": count, "ns_a_row": 1e9 * record.figures["seconds"] / count}
        yield dataclasses.replace(record, scale=options.scale, figures=record.figures | rate)


def small_file(name: str, workload: Workload, options: Options) -> Record:
    """Loads the last file again and again. The first half of the loads warms the server up."""
    with running("weft", workload.dataset, options) as weft:
        for statement in workload.cypher[:-1]:
            weft.run(statement)
        times = [1000 * run.seconds for run in weft.repeat(Request(workload.cypher[-1], [{}] * 2 * SMALL_LOADS))]
    warm = times[SMALL_LOADS:]
    figures = {"first_ms": times[0], "median_ms": statistics.median(warm), "slowest_ms": max(warm)}
    return Record("1,000 rows", name, "weft", 1, options.seed, figures)


def run(options: Options) -> Iterator[Record]:
    """Weft on 1 and 2 threads (threads_*), at three sizes (rows_*), and on 1,000 rows when warm (small_*)."""
    for name, workload in IMPORTS.items():
        if options.wants(f"threads_{name}"):
            yield threads(name, workload, options)
        if options.wants(f"threads_warm_{name}"):
            yield threads(f"{name}, warm", warmed(workload), options)
        if options.wants(f"rows_{name}"):
            yield from rows(name, workload, options)
        if options.wants(f"small_{name}") and name in THOUSAND_ROWS:
            small = dataclasses.replace(options, scale=THOUSAND_ROWS[name])
            yield records.median([small_file(name, workload, small) for _ in range(options.runs)])
