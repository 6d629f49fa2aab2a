"""A shop: customers who place orders, which hold products. Ids count from 0 in each label."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from compare.data.columns import Columns, Random, dates, draw, joined, moments, pick, popularity, words, write
from compare.data.workbook import write_workbook

CUSTOMERS = 200_000
"""There are as many orders, and a tenth as many products."""
MOST_SHEET_ROWS = (1 << 20) - 1
STATES = ("new", "paid", "sent", "returned")


def customers(random: Random, count: int) -> Columns:
    ids = np.arange(count)
    towns = words(random, 500, 5, 12).to_pylist()
    return {
        "id": ids,
        "name": joined(words(random, count, 3, 9), " ", words(random, count, 4, 12)),
        "email": joined(joined(words(random, count, 4, 8), ".", pa.array(ids)), "@", pick(towns, ids % 40)),
        "town": pick(towns, draw(random, popularity(random, len(towns)), count)),
        "age": random.integers(18, 90, count),
        "credit": random.integers(0, 4_000_000, count) / 4,
        "born": dates(random.integers(-10_000, 12_000, count)),
        "lat": random.integers(45 * 1024, 55 * 1024, count) / 1024,
        "lon": random.integers(0, 20 * 1024, count) / 1024,
    }


def shop_workbook(random: Random, folder: Path, scale: float) -> None:
    """As many of the shop's customers as fit a sheet. It is slow to write, so it is a dataset of its own."""
    table = pa.table(customers(random, int(CUSTOMERS * scale)))
    write_workbook(folder / "customers.xlsx", table.slice(0, MOST_SHEET_ROWS))


def write_customers(columns: Columns, folder: Path) -> None:
    """The same rows are written in each format that has a clause."""
    write(folder / "customers.csv", columns)
    write(folder / "customers.csv.gz", columns)
    pyarrow.parquet.write_table(pa.table(columns), folder / "customers.parquet")
    rows = [json.dumps(row, default=str) for row in pa.table(columns).to_pylist()]
    (folder / "customers.jsonl").write_text("\n".join(rows))
    (folder / "customers.json").write_text(f"[{','.join(rows)}]")


def shop(random: Random, folder: Path, scale: float) -> None:
    count = int(CUSTOMERS * scale)
    ids, products = np.arange(count), np.arange(count // 10)
    write_customers(customers(random, count), folder)

    vocabulary = words(random, 2000, 3, 10).to_pylist()
    about = pa.array([" ".join(vocabulary[word] for word in random.integers(0, 2000, 30)) for _ in products])
    prices = random.integers(4, 4000, len(products)) / 4
    write(folder / "products.csv", {"id": products, "price": prices, "about": about})
    placed = moments(random.integers(1_600_000_000, 1_700_000_000, count))
    write(folder / "orders.csv", {"id": ids, "placed": placed, "state": pick(STATES, random.integers(0, 4, count))})

    write(folder / "placed.csv", {"src": draw(random, popularity(random, count), count), "dst": ids})
    lines = {
        "src": random.integers(0, count, 3 * count),
        "dst": draw(random, popularity(random, len(products)), 3 * count),
        "amount": random.integers(1, 10, 3 * count),
        "line": np.arange(3 * count),
    }
    write(folder / "holds.csv", lines)
    write(folder / "referred.csv", {"src": (random.random(count - 1) * ids[1:]).astype(np.int64), "dst": ids[1:]})
