"""Every kind of statement on each system, at two sizes."""

import dataclasses
import math
import re
import time
from collections.abc import Iterator, Sequence
from functools import partial

from compare.answers import fingerprint
from compare.data.shop import CUSTOMERS
from compare.options import Options
from compare.records import Record, at_two_sizes
from compare.systems.bolt import BoltServer
from compare.systems.launch import running
from compare.systems.system import OutOfTimeError, Request, Run, StatementError, System
from compare.workloads.tour import EMPTY, ON_LADYBUG, SHOP, STOPS, Step

BUDGET_SECONDS = 0.25
MOST_RUNS = 200
TIMEOUT_SECONDS = 8
WRITE_TIMEOUT_SECONDS = 60
"""Long, since later steps depend on a write."""


def timeout_of(step: Step, options: Options) -> float:
    return (WRITE_TIMEOUT_SECONDS if step.runs else TIMEOUT_SECONDS) * max(1, options.effort)


def timed(system: System, statement: str, runs: range, options: Options, budget: float, timeout: float) -> list[Run]:
    size = int(CUSTOMERS * options.scale)
    names = set(re.findall(r"\$([ni])\b", statement))
    sets = [{name: size if name == "n" else run for name in names} for run in runs]
    if "<i>" not in statement:
        return system.repeat(Request(statement, sets, budget, timeout))
    texts = (statement.replace("<i>", str(run)) for run in runs)
    return [system.repeat(Request(text, [each], budget, timeout))[0] for text, each in zip(texts, sets, strict=True)]


def perform(system: System, step: Step, options: Options) -> tuple[Run, list[Run]]:
    """The first run, and the runs that the mean is taken over."""
    timeout = timeout_of(step, options)
    if len(step.statements) > 1:
        parts = [timed(system, statement, range(1), options, 0, timeout)[0] for statement in step.statements]
        whole = Run(sum(part.seconds for part in parts), parts[-1].rows)
        return whole, [whole]
    (statement,) = step.statements
    if step.runs:
        runs = timed(system, statement, range(step.runs), options, math.inf, timeout)
        return runs[0], runs
    budget = BUDGET_SECONDS * options.effort
    (first,) = timed(system, statement, range(1), options, 0, timeout)
    if first.seconds > 8 * budget:
        return first, [first]
    return first, timed(system, statement, range(1, MOST_RUNS), options, budget, timeout)


def measure(system: System, step: Step, options: Options, blank: Record) -> Record:
    started = time.perf_counter()
    try:
        first, runs = perform(system, step, options)
    except OutOfTimeError:
        return dataclasses.replace(blank, note=f"over {timeout_of(step, options):g} s")
    except StatementError as error:
        if blank.system == "ladybug":
            return dataclasses.replace(blank, note="cannot")
        if "fails" not in step.manner:
            return dataclasses.replace(blank, problem=str(error))
        first = Run(time.perf_counter() - started, ())
        runs = [first]
    else:
        if "fails" in step.manner:
            return dataclasses.replace(blank, problem="it did not fail")
    compared = system.gives_rows and blank.system != "ladybug" and "any" not in step.manner
    mean = 1000 * sum(run.seconds for run in runs) / len(runs)
    return dataclasses.replace(
        blank,
        figures={"ms": mean, "first_ms": 1000 * first.seconds},
        answers=[fingerprint(first.rows)] if compared else [],
        milliseconds=[round(mean, 4)],
    )


def visit(name: str, stop: str, steps: Sequence[Step], options: Options) -> Iterator[Record]:
    with running(name, SHOP.dataset, options, None if stop in EMPTY else SHOP) as system:
        for step in steps:
            if name == "neo4j" and "ours" in step.manner:
                continue
            held = "held" in step.manner
            if isinstance(system, BoltServer):
                system.keep_reader_open(held)
            record = measure(system, step, options, Record("tour", step.name, name, options.scale, options.seed))
            # Without a second client a held step still runs, for the sake of later ones, but measures something else.
            if record.problem or ("setup" not in step.manner and (isinstance(system, BoltServer) or not held)):
                yield record


def chosen(stop: str, options: Options) -> list[Step]:
    """The steps that are asked for, and the writes before them."""
    wanted = [step for step in STOPS[stop] if options.wants(stop) or options.wants(step.name)]
    until = STOPS[stop].index(wanted[-1]) + 1 if wanted else 0
    return [step for step in STOPS[stop][:until] if step.runs or step in wanted]


def run(options: Options) -> Iterator[Record]:
    """Every clause, function family, index and format, and awkward graphs, at a tenth of the size and in full."""
    for stop in STOPS:
        steps = chosen(stop, options)
        for name in options.systems if steps else ():
            if name == "ladybug" and stop not in ON_LADYBUG:
                continue
            yield from at_two_sizes(partial(visit, name, stop, steps), options, "ms")
