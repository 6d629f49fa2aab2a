"""Random columns, and writing them as CSV."""

import gzip
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

Random: TypeAlias = np.random.Generator
Numbers: TypeAlias = NDArray[Any]
Columns: TypeAlias = dict[str, Numbers | pa.Array]

LETTERS = np.frombuffer(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", np.uint8)


def write(path: Path, columns: Mapping[str, object], *, header: bool = True, quoting: str = "none") -> None:
    """With `quoting` as "needed" every text is quoted, and as "all_valid" every field."""
    with gzip.open(path, "wb", compresslevel=6) if path.suffix == ".gz" else path.open("wb") as file:
        if header:
            file.write((",".join(columns) + "\n").encode())
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting)
        pyarrow.csv.write_csv(pa.table(columns), file, options)


def words(random: Random, rows: int, shortest: int, longest: int) -> pa.Array:
    offsets = np.concatenate(([0], np.cumsum(random.integers(shortest, longest + 1, rows)))).astype(np.int32)
    letters = LETTERS[random.integers(0, len(LETTERS), offsets[-1], dtype=np.uint8)]
    return pa.StringArray.from_buffers(rows, pa.py_buffer(offsets), pa.py_buffer(letters))


def pick(values: Sequence[str], choices: Numbers) -> pa.Array:
    return pa.array(values).take(pa.array(choices))


def joined(first: pa.Array, separator: str, second: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(first, second.cast(pa.string()), separator)


def dates(days: Numbers) -> pa.Array:
    return pa.array(days.astype(np.int32)).cast(pa.date32())


def moments(seconds: Numbers) -> pa.Array:
    return pc.replace_substring(pa.array(seconds).cast(pa.timestamp("s")).cast(pa.string()), " ", "T")


def popularity(random: Random, population: int) -> Numbers:
    """Weights with a heavy tail, capped so that the greatest is a few hundred times the mean."""
    return np.minimum(random.lognormal(0, 1.2, population), 600)


def draw(random: Random, weights: Numbers, count: int) -> Numbers:
    """Indexes in random order, each as likely as its weight. They take four bytes each, and are never copied."""
    indexes = np.repeat(np.arange(len(weights), dtype=np.int32), random.multinomial(count, weights / weights.sum()))
    random.shuffle(indexes)
    return indexes
