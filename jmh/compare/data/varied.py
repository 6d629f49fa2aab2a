"""The files of the import variations. Most hold a plain dataset's values, from the same seed, in another form."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from compare.data.columns import Random, pick, words, write
from compare.data.plain import FRIENDSHIPS, USERS, friend_columns, sales_columns, typed_columns, user_columns

PARTS = 2000
KINDS = ["Friend", "Follows", "Blocks"]
FOREIGN_LETTERS = dict(zip("aeiounst", "äéжяλ李語🙂", strict=True))
"""Of two, three and four bytes."""


def star(random: Random, folder: Path, scale: float) -> None:
    """One hub that every user is related to, and as many ordinary relationships to measure it against."""
    users = int(5_000_000 * scale)
    write(folder / "users.csv", user_columns(random, users))
    write(folder / "friends.csv", friend_columns(random, users, users))
    write(folder / "star.csv", {"src": np.ones(users, int), "dst": random.permutation(users) + 1})


def social_kinds(random: Random, folder: Path, scale: float) -> None:
    users = int(USERS * scale)
    write(folder / "users.csv", user_columns(random, users))
    friends = friend_columns(random, users, int(FRIENDSHIPS * scale))
    write(folder / "friends.csv", friends | {"kind": pick(KINDS, (friends["src"] + friends["dst"]) % len(KINDS))})


def sales_quoted(random: Random, folder: Path, scale: float) -> None:
    write(folder / "sales.csv", sales_columns(random, scale), quoting="all_valid")


def sales_line_breaks(random: Random, folder: Path, scale: float) -> None:
    columns = sales_columns(random, scale)
    columns["product"] = pc.replace_substring(columns["product"], " ", "\n")
    write(folder / "sales.csv", columns, quoting="needed")


def sales_parts(random: Random, folder: Path, scale: float) -> None:
    columns = sales_columns(random, scale)
    rows = len(columns["pos"])
    for part in range(PARTS):
        start, end = rows * part // PARTS, rows * (part + 1) // PARTS
        write(folder / f"part-{part}.csv", {name: column[start:end] for name, column in columns.items()})


def sales_gzip(random: Random, folder: Path, scale: float) -> None:
    write(folder / "sales.csv.gz", sales_columns(random, scale))


def typed_foreign(random: Random, folder: Path, scale: float) -> None:
    columns = typed_columns(random, scale)
    for name in ("c7", "c8", "c9"):
        for letter, foreign in FOREIGN_LETTERS.items():
            columns[name] = pc.replace_substring(columns[name], letter, foreign)
    write(folder / "typed.csv", columns)


def wide_sparse(random: Random, folder: Path, scale: float) -> None:
    """Nine fields in ten are empty."""
    rows = int(1_000_000 * scale)
    empty = pa.scalar(None, pa.string())
    columns = {f"c{i}": pc.if_else(random.random(rows) < 0.1, words(random, rows, 10, 10), empty) for i in range(100)}
    write(folder / "wide.csv", columns, header=False)


GENERATORS = (star, social_kinds, sales_quoted, sales_line_breaks, sales_parts, sales_gzip, typed_foreign, wide_sparse)
