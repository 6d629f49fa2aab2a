"""Writes the Parquet files that the tests and the training run read. Needs pyarrow; run it from anywhere."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).resolve().parent
TRAINING = HERE.parent.parent / "server/src/main/resources/dev/weft/server/training"


def write_training() -> None:
    """Keys pack as badly as real ones do, and the pages are small and many. Some columns have a dictionary."""
    rows = range(4096)
    random = Random(1)
    first = datetime.fromisoformat("2020-01-01T00:00:00")
    table = pa.table(
        {
            "from": [random.randrange(150_000) for _ in rows],
            "to": [random.randrange(512) for _ in rows],
            "seats": [None if row % 7 == 0 else row % 4 for row in rows],
            "kind": [f"kind {random.randrange(8)}" for _ in rows],
            "code": [f"{random.getrandbits(random.randrange(4, 72)):x}-{row}" for row in rows],
            "fare": [random.randrange(9999) / 100 for _ in rows],
            "day": [date(2020, 1, 1 + row % 16) for row in rows],
            "time": [first + timedelta(seconds=row % 16) for row in rows],
        }
    )
    coded = ["to", "kind", "day", "time"]
    pq.write_table(table, TRAINING / "trips.parquet", use_dictionary=coded, max_rows_per_page=1500, store_schema=False)


def write_encodings() -> None:
    """Each encoding has the same values, in both versions of pages, over several pages and with nulls."""
    rows = range(300)
    numbers = [None if row % 7 == 3 else (row - 100) * 7_000_003 for row in rows]
    values = {
        "int32": pa.array(numbers, pa.int32()),
        "int64": pa.array(numbers),
        "double": pa.array(numbers, pa.float64()),
        "text": pa.array([None if number is None else str(number) for number in numbers]),
        "decimal": pa.array([None if number is None else Decimal(number) for number in numbers], pa.decimal128(20, 0)),
        "bool": pa.array([None if number is None else number > 0 for number in numbers]),
    }
    kinds = {
        "PLAIN": list(values),
        "RLE": ["bool"],
        "BYTE_STREAM_SPLIT": ["int32", "int64", "double", "decimal"],
        "DELTA_BINARY_PACKED": ["int32", "int64"],
        "DELTA_LENGTH_BYTE_ARRAY": ["text"],
        "DELTA_BYTE_ARRAY": ["text", "decimal"],
    }
    encodings = {f"{kind} {encoding}": encoding for encoding in kinds for kind in kinds[encoding]}
    table = pa.table({name: values[name.split()[0]] for name in [*encodings, *values]})
    for version in ["1.0", "2.0"]:
        pq.write_table(
            table,
            HERE / f"encodings-{version}.parquet",
            data_page_version=version,
            use_dictionary=list(values),
            column_encoding=encodings,
            max_rows_per_page=140,
            write_statistics=False,
            store_schema=False,
        )


def write_types() -> None:
    """Each column has an ordinary value, a null and an extreme one."""
    inner = pa.struct([("x", pa.int32()), ("tags", pa.list_(pa.string()))])
    columns = {
        "bool": pa.array([True, None, False]),
        "int8": pa.array([1, None, -128], pa.int8()),
        "int64": pa.array([1, None, -(2**63)], pa.int64()),
        "uint32": pa.array([1, None, 2**32 - 1], pa.uint32()),
        "uint64": pa.array([1, None, 2**64 - 1], pa.uint64()),
        "half": pa.array([0x3E00, None, 0xFC00], pa.uint16()).view(pa.float16()),
        "float": pa.array([0.5, None, float("nan")], pa.float32()),
        "double": pa.array([0.1, None, -0.0]),
        "money": pa.array([Decimal("19.99"), None, Decimal("-1234567890123456.78")], pa.decimal128(18, 2)),
        "whole": pa.array([Decimal(7), None, Decimal(10**30)], pa.decimal128(38, 0)),
        "text": pa.array(["Zoë", None, ""]),
        "bytes": pa.array([b"\xff", None, b""]),
        "uuid": pa.array([UUID(int=1).bytes, None, UUID(int=2**128 - 1).bytes], pa.uuid()),
        "date": pa.array([18_262, None, -1], pa.date32()),
        "millis": pa.array([1, None, 86_399_999], pa.time32("ms")),
        "nanos": pa.array([1, None, 0], pa.time64("ns")),
        "local": pa.array([1_577_836_800_000_001, None, -1], pa.timestamp("us")),
        "utc": pa.array([1_577_836_800_000_000_001, None, -1], pa.timestamp("ns", "Europe/Paris")),
        "nothing": pa.nulls(3),
        "list": pa.array([[1, None, 3], None, []]),
        "lists": pa.array([[["a"], [], None], None, [["b", "c"]]]),
        "struct": pa.array([{"x": 1, "tags": ["a"]}, None, {"x": None, "tags": None}], inner),
        "structs": pa.array([[{"x": 1, "tags": []}, None], None, [{"x": 2, "tags": ["b"]}]], pa.list_(inner)),
        "map": pa.array([[(2, "b"), (1, None)], None, []], pa.map_(pa.int32(), pa.string())),
        "a.b": pa.array([1, None, 2]),
        " Padded ": pa.array([1, None, 2]),
    }
    pq.write_table(pa.table(columns), HERE / "types.parquet", store_schema=False)
    old = pa.table({"local": columns["local"], "money": columns["money"]})
    pq.write_table(old, HERE / "old.parquet", use_deprecated_int96_timestamps=True, store_decimal_as_integer=True)
    second = pa.table({name: columns[name] for name in ["text", "structs", "nothing"]})
    pq.write_table(second, HERE / "second.parquet", data_page_version="2.0", write_page_index=True)
    halves = pa.array([b"ok", b"\xc3", b"\xa9"]).view(pa.string())
    pq.write_table(pa.table({"text": halves}), HERE / "bad-text.parquet")
    pq.write_table(pa.table({"id": pa.array([], pa.int64())}), HERE / "empty.parquet")
    deep = pa.int8()
    for _ in range(64):
        deep = pa.struct([("s", deep)])
    pq.write_table(pa.table({"id": [1], "deep": pa.nulls(1, deep)}), HERE / "deep.parquet", store_schema=False)


def write_many() -> None:
    """Rows for several threads, in row groups that are no multiple of a batch, with a column for each codec."""
    rows = range(100_000)
    codecs = ["snappy", "gzip", "zstd", "lz4", "brotli"]
    columns = {codec: [None if row % 5 == 0 else f"v{row % 3}" for row in rows] for codec in codecs}
    pq.write_table(
        pa.table({"id": rows, "list": [[row % 2] * (row % 3) for row in rows], **columns}),
        HERE / "many.parquet",
        row_group_size=70_001,
        use_dictionary=["list.list.element", *(codec for codec in codecs if codec != "zstd")],
        column_encoding={"id": "DELTA_BINARY_PACKED"},
        compression={"id": "zstd", "list.list.element": "zstd", **{codec: codec for codec in codecs}},
        write_page_checksum=True,
    )


if __name__ == "__main__":
    write_training()
    write_encodings()
    write_types()
    write_many()
