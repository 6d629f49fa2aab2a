"""Times one query on one system."""

import dataclasses
import random
import re

from compare.answers import fingerprint
from compare.options import Options
from compare.records import Record
from compare.report import FEW_RUNS
from compare.systems.system import OutOfTimeError, Parameters, Request, StatementError, System
from compare.workloads.model import Graph, Query

BUDGET_SECONDS = 0.6
"""For the warm-up, and again for the timed runs, of a query that has no count of runs."""
MOST_RUNS = 2000
TIMEOUT_SECONDS = 5


def parameter_sets(query: Query, graph: Graph, scale: float, seed: str, count: int) -> list[Parameters]:
    source = random.Random(seed)
    named = set(re.findall(r"\$(\w+)", query.cypher))
    draws = {key: draw for key, draw in graph.parameters.items() if key in named}
    return [{key: draw(source, scale) for key, draw in draws.items()} for _ in range(count)]


def requests(statement: str, query: Query, graph: Graph, options: Options) -> list[Request]:
    """The warm-up and the timed runs. Their parameters differ, but are the same for each query and system."""
    count = max(3, int((query.runs or MOST_RUNS) * options.effort))
    sets = [parameter_sets(query, graph, options.scale, f"{options.seed} {use}", count) for use in ("warm", "timed")]
    if query.runs:
        return [Request(statement, each) for each in sets]
    timeout = TIMEOUT_SECONDS * max(1, options.effort)
    return [Request(statement, each, BUDGET_SECONDS * options.effort, timeout) for each in sets]


def time_query(system: System, query: Query, graph: Graph, options: Options, blank: Record) -> Record:
    """Fills in the blank record."""
    statement = system.spelling(query)
    if statement is None:
        return dataclasses.replace(blank, note="cannot")
    warm_up, timed = requests(statement, query, graph, options)
    try:
        system.prepare_for(query)
        system.repeat(warm_up)
        cpu = system.cpu_seconds()
        runs = system.repeat(timed)
        cpu = system.cpu_seconds() - cpu
    except OutOfTimeError:
        return dataclasses.replace(blank, note=f"over {timed.timeout:g} s")
    except StatementError as error:
        return dataclasses.replace(blank, problem=str(error))
    mean = sum(run.seconds for run in runs) / len(runs)
    return dataclasses.replace(
        blank,
        figures={"ms": 1000 * mean, "cpu_ms": 1000 * cpu / len(runs), "runs": len(runs)},
        answers=[fingerprint(run.rows, ordered=query.ordered) for run in runs[:FEW_RUNS]],
        agreement=query.ladybug_agreement if blank.system == "ladybug" else 1,
        milliseconds=[round(1000 * run.seconds, 4) for run in runs[:FEW_RUNS]],
    )
