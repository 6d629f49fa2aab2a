"""Other ways to write the plain imports, each against its base."""

import dataclasses
import statistics
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from compare.answers import fingerprint
from compare.data import cache
from compare.options import Options
from compare.records import Record
from compare.suites.loading import bytes_read, files_read, on_weft, rows_read
from compare.workloads import node_variations, relationship_variations
from compare.workloads.variation import Measure, Variation

VARIATIONS = [*relationship_variations.VARIATIONS, *node_variations.VARIATIONS]

HOPELESS = 30
"""A statement is stopped once it has taken this many times as long as the whole base."""


def inflating_seconds(file: Path) -> float:
    """With zlib on one thread, in pieces that stay in the processor's cache."""
    packed = memoryview(file.read_bytes())
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    started = time.perf_counter()
    for start in range(0, len(packed), 1 << 14):
        inflater.decompress(packed[start : start + (1 << 14)])
    return time.perf_counter() - started


def fair_seconds(variation: Variation, base_seconds: float, options: Options) -> float:
    """How long the variation would take at its base's speed."""
    if variation.measure is Measure.INFLATING:
        (file,) = files_read(variation.workload, options)
        return statistics.median(inflating_seconds(file) for _ in range(options.runs))
    size = rows_read if variation.measure is Measure.ROW else bytes_read
    return base_seconds * size(variation.workload, options) / size(variation.base, options)


def measure(variation: Variation, base: Record, options: Options) -> Record:
    workload = variation.workload
    record = on_weft("variations", variation.name, workload, options, max(5, HOPELESS * base.figures["seconds"]))
    if record.problem:
        return record
    expected = base.answers
    if variation.expected:
        files = cache.folder(workload.dataset, options.files, options.scale, options.seed)
        expected = [fingerprint(rows) for rows in variation.expected(files)]
    fair = fair_seconds(variation, base.figures["seconds"], options)
    factor = record.figures["seconds"] / fair
    verdict = "" if factor <= variation.allowed else "TOO SLOW: "
    return dataclasses.replace(
        record,
        figures=record.figures | {"base_seconds": fair, "times_base": factor, "allowed": variation.allowed},
        note=f"{verdict}{variation.base.dataset}, {variation.measure.value}",
        problem="" if record.answers == expected else f"it answered {record.answers}, not {expected}",
    )


def run(options: Options) -> Iterator[Record]:
    """Other ways to write those imports, on Weft, each against the nearest plain one."""
    bases: dict[str, Record] = {}
    for variation in VARIATIONS:
        if options.wants(variation.name):
            name = variation.base.dataset
            if name not in bases:
                bases[name] = on_weft("variations", name, variation.base, options)
            yield bases[name] if bases[name].problem else measure(variation, bases[name], options)
