"""The files of the seven plain imports."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from compare.data.columns import Columns, Random, dates, draw, joined, moments, pick, popularity, words, write

USERS = 1_632_803
FRIENDSHIPS = 30_622_564


def wide(random: Random, folder: Path, scale: float) -> None:
    rows = int(1_000_000 * scale)
    write(folder / "wide.csv", {f"c{i}": words(random, rows, 10, 10) for i in range(100)}, header=False)


def user_columns(random: Random, users: int) -> Columns:
    return {
        "id": random.permutation(users) + 1,
        "completion": random.integers(0, 101, users),
        "gender": pick(["man", "woman"], random.integers(0, 2, users)),
        "age": random.integers(10, 80, users),
    }


def friend_columns(random: Random, users: int, friendships: int) -> Columns:
    weights = popularity(random, users)
    source = draw(random, weights, friendships)
    target = draw(random, np.sqrt(weights * popularity(random, users)), friendships)
    source += 1
    target += 1
    return {"src": source, "dst": target}


def social(random: Random, folder: Path, scale: float) -> None:
    users = int(USERS * scale)
    write(folder / "users.csv", user_columns(random, users))
    write(folder / "friends.csv", friend_columns(random, users, int(FRIENDSHIPS * scale)))


def payments(random: Random, folder: Path, scale: float) -> None:
    accounts, transfers = int(1_000_000 * scale), int(5_000_000 * scale)
    keys = joined(words(random, accounts, 12, 12), "-", pa.array(np.arange(accounts)))
    surnames = words(random, accounts, 4, 12)
    names = joined(surnames, ", ", pick(["Zoë", 'Jo "JJ"', "李", "Ann"], random.integers(0, 4, accounts)))
    write(folder / "accounts.csv", {"code": keys, "name": names}, quoting="needed")
    columns = {
        "src": keys.take(draw(random, popularity(random, accounts), transfers)),
        "dst": keys.take(draw(random, popularity(random, accounts), transfers)),
        "amount": random.integers(1, 10_000_000, transfers) / 100,
        "day": dates(random.integers(16_000, 20_000, transfers)),
    }
    write(folder / "transfers.csv", columns)


def typed_columns(random: Random, scale: float, *, shuffled: bool = True) -> Columns:
    rows = int(10_000_000 * scale)
    times = moments(random.integers(0, 1_900_000_000, rows))
    return {
        "pk": random.permutation(rows) if shuffled else np.arange(rows),
        "c1": random.integers(-(2**62), 2**62, rows),
        "c2": words(random, rows, 1, 1),
        "c3": times,
        "c4": random.random(rows) * 1e6,
        "c5": random.integers(-128, 128, rows),
        "c6": random.integers(0, 100_000, rows) / 1000,
        "c7": words(random, rows, 5, 30),
        "c8": words(random, rows, 5, 30),
        "c9": words(random, rows, 10, 60),
    }


def typed(random: Random, folder: Path, scale: float) -> None:
    write(folder / "typed.csv", typed_columns(random, scale))


def typed_sorted(random: Random, folder: Path, scale: float) -> None:
    write(folder / "typed.csv", typed_columns(random, scale, shuffled=False))


def sales_columns(random: Random, scale: float) -> Columns:
    rows = int(10_000_000 * scale)
    store, product = random.integers(0, 250, rows), random.integers(0, 60_000, rows)
    amount, cost = random.integers(1, 600, rows), random.integers(1, 300, rows)
    states = [chr(65 + i // 7) + chr(65 + i % 7) for i in range(50)]
    return {
        "date_key": np.sort(random.integers(1, 1827, rows)),
        "pos": random.integers(1, 5_000_000, rows),
        "quantity": random.integers(1, 11, rows),
        "amount": amount,
        "cost": cost,
        "profit": amount - cost,
        "kind": pick(["purchase", "return"], (random.random(rows) > 0.95).astype(int)),
        "clock": pa.array(random.integers(0, 86_400, rows).astype(np.int32)).cast(pa.time32("s")),
        "tender": pick(["Cash", "Credit", "Debit", "Check", "Other"], random.integers(0, 5, rows)),
        "product": pick([f"Brand #{i} {w}" for i, w in enumerate(words(random, 60_000, 5, 20).to_pylist())], product),
        "sku": pick([f"SKU-#{i}" for i in range(60_000)], product),
        "store": pick([f"Store{i}" for i in range(250)], store),
        "store_number": store,
        "city": pick(words(random, 250, 5, 14).to_pylist(), store),
        "state": pick(states, store % 50),
        "region": pick(["West", "East", "South", "NorthWest", "MidWest"], store % 5),
    }


def sales(random: Random, folder: Path, scale: float) -> None:
    write(folder / "sales.csv", sales_columns(random, scale))


def feed(random: Random, folder: Path, scale: float) -> None:
    rows = int(10_047_435 * scale)
    columns = {
        "tag": pick(["MNO", "HDR"], (random.random(rows) < 0.0011).astype(int)),
        "element": random.integers(1, 10, rows),
        "vehicle": random.integers(100_000, 999_999, rows),
        "term": random.integers(1, 6, rows) * 12,
        "mileage": random.integers(1, 10, rows) * 10_000,
        "value": random.integers(1000, 99_999, rows) / 100,
        "spare1": pa.nulls(rows, pa.string()),
        "spare2": pa.nulls(rows, pa.string()),
    }
    write(folder / "feed.csv", columns, header=False)


GENERATORS = (wide, social, payments, typed, typed_sorted, sales, feed)
