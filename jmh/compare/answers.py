"""Makes the answers of different systems comparable."""

import decimal
import zlib
from collections.abc import Sequence

import neo4j.graph
import neo4j.time

Rows = Sequence[Sequence[object]]

READABLE_LENGTH = 100


def native(value: object) -> object:
    """Each client's own classes, and the last digits of a sum of floats, are not differences."""
    match value:
        case decimal.Decimal():
            return int(value)
        case float():
            return float(f"{value:.10g}")
        case neo4j.time.Date() | neo4j.time.DateTime():
            return str(value.to_native())
        case list():
            return [native(element) for element in value]
        case dict():
            return {key: native(value[key]) for key in sorted(value)}
        case neo4j.graph.Entity():
            return native(dict(value))
        case neo4j.graph.Path():
            return native(list(value.nodes))
        case int() | None:
            return value
        case _:
            return str(value)


def fingerprint(rows: Rows, *, ordered: bool = False) -> str:
    """A short answer in full; the start and a checksum of a long one."""
    if len(rows) == 1 and rows[0][0] == 0:  # Ladybug's sum of no rows is null.
        rows = [[0 if value is None else value for value in rows[0]]]
    lines = [repr([native(value) for value in row]) for row in rows]
    text = " ".join(lines if ordered else sorted(lines))
    if len(text) <= READABLE_LENGTH:
        return text
    return f"{text[:READABLE_LENGTH]}... {len(rows)} rows, checksum {zlib.crc32(text.encode()):08x}"
