"""Writes the Parquet files that the tests and the training run read. Needs pyarrow; run it from anywhere."""

from datetime import date, datetime, timedelta
from pathlib import Path

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

HERE = Path(__file__).resolve().parent
TRAINING = HERE.parent.parent / "server/src/main/resources/dev/weft/server/training"


def write_training() -> None:
    """Values repeat, so that the file is small. Some columns have a dictionary and some are plain."""
    rows = range(16_384)
    first = datetime.fromisoformat("2020-01-01T00:00:00")
    table = pa.table(
        {
            "from": [row % 64 for row in rows],
            "to": [row * 7 % 512 for row in rows],
            "seats": [row % 4 for row in rows],
            "kind": [f"kind {row % 8}" for row in rows],
            "code": [f"T{row % 4}" for row in rows],
            "fare": [row % 4 / 8 for row in rows],
            "day": [date(2020, 1, 1 + row % 16) for row in rows],
            "time": [first + timedelta(seconds=row % 16) for row in rows],
        }
    )
    pq.write_table(table, TRAINING / "trips.parquet", use_dictionary=["from", "to", "kind", "day", "time"])


if __name__ == "__main__":
    write_training()
