"""Times one query on one system."""

import dataclasses
import functools
import random
import re
from collections.abc import Callable

from compare import records
from compare.answers import fingerprint
from compare.options import Options
from compare.records import Record
from compare.systems.system import OutOfTimeError, Parameters, Request, StatementError, System
from compare.workloads.model import Graph, Query

BUDGET_SECONDS = 0.6
"""For the warm-up, and again for the timed runs, of a query that has no count of runs."""
MOST_RUNS = 2000
TIMEOUT_SECONDS = 5
COMPARED_ANSWERS = 100


@functools.cache
def drawn(draw: Callable[[random.Random, float], Parameters], scale: float, seed: str, count: int) -> list[Parameters]:
    source = random.Random(seed)
    return [draw(source, scale) for _ in range(count)]


def request(statement: str, query: Query, graph: Graph, options: Options, purpose: str) -> Request:
    """Its parameters differ with the purpose, but are the same for every system, and for every spelling of a query."""
    count = max(3, int((query.runs or MOST_RUNS) * options.effort))
    names = set(re.findall(r"\$(\w+)", statement))
    everything = drawn(graph.parameters, options.scale, f"{options.seed} {purpose}", count)
    sets = [{name: parameters[name] for name in names} for parameters in everything]
    if query.runs:
        return Request(statement, sets)
    return Request(statement, sets, BUDGET_SECONDS * options.effort, TIMEOUT_SECONDS * max(1, options.effort))


def warm_up(system: System, warming: Request) -> None:
    """The first run plans the query, so it is not charged to the budget. For a slow query it is warm-up enough."""
    (first,) = system.repeat(warming._replace(parameter_sets=warming.parameter_sets[:1]))
    if first.seconds < 4 * warming.budget:
        system.repeat(warming)


def timed_runs(system: System, timed: Request, query: Query, blank: Record) -> Record:
    cpu = system.cpu_seconds()
    runs = system.repeat(timed)
    cpu = system.cpu_seconds() - cpu
    mean = sum(run.seconds for run in runs) / len(runs)
    return dataclasses.replace(
        blank,
        figures={"ms": 1000 * mean, "cpu_ms": 1000 * cpu / len(runs), "runs": len(runs)},
        answers=[fingerprint(run.rows, ordered=query.ordered) for run in runs[:COMPARED_ANSWERS] if system.gives_rows],
        agreement=query.ladybug_agreement if blank.system == "ladybug" else 1,
        milliseconds=[round(1000 * run.seconds, 4) for run in runs],
    )


def time_query(system: System, query: Query, graph: Graph, options: Options, blank: Record) -> Record:
    """Fills in the blank record."""
    statement = system.spelling(query)
    if statement is None:
        return dataclasses.replace(blank, note="cannot")
    timed = request(statement, query, graph, options, "timed")
    try:
        system.prepare_for(query)
        warm_up(system, request(statement, query, graph, options, "warming"))
        return records.median([timed_runs(system, timed, query, blank) for _ in range(options.runs)])
    except OutOfTimeError:
        return dataclasses.replace(blank, note=f"over {timed.timeout:g} s")
    except StatementError as error:
        return dataclasses.replace(blank, problem=str(error))
