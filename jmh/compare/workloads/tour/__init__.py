"""The tour: every kind of statement, in text files beside this one.

Each file is a stop. Its steps run in order on one new server, which holds the shop unless the file is in `EMPTY`.
A step is `name manner… | statement`, and indented lines continue it. Statements that `;` parts are timed as one.
`$n` is the number of customers, `$i` counts a step's runs, and `<i>` writes that count into the text.
`<<3|, |a#>>` repeats a text with a separator, and stands for `a0, a1, a2`.

| manner | the step |
|---|---|
| none | only reads, and is repeated for a fixed time after a first run |
| `once`, `x200` | runs once, or that many times |
| `fails` | runs once, and must end in an error, so that its writes are rolled back |
| `any` | has more than one right answer, so its answers are not compared |
| `held` | runs while another transaction is open, which began before the first of a series of such steps |
| `ours` | is not in Neo4j Community |
| `setup` | runs once, and is not reported |
"""

import re
from dataclasses import dataclass
from pathlib import Path

from compare.workloads.model import Graph, Nodes, Relationships

CUSTOMER = {
    "id": "INT64",
    "name": "STRING",
    "email": "STRING",
    "town": "STRING",
    "age": "INT64",
    "credit": "DOUBLE",
    "born": "DATE",
    "lat": "DOUBLE",
    "lon": "DOUBLE",
}

SHOP = Graph(
    "shop",
    [
        Nodes("Customer", "customers.csv", CUSTOMER),
        Nodes("Product", "products.csv", {"id": "INT64", "price": "DOUBLE", "about": "STRING"}),
        Nodes("Sale", "orders.csv", {"id": "INT64", "placed": "TIMESTAMP", "state": "STRING"}),
    ],
    [
        Relationships("Customer", "Placed", "Sale", "placed.csv"),
        Relationships("Sale", "Holds", "Product", "holds.csv", {"amount": "INT64", "line": "INT64"}),
        Relationships("Customer", "Referred", "Customer", "referred.csv"),
    ],
    lambda _source, _scale: {},
)

EMPTY = ("shapes", "names", "texts")
ON_LADYBUG = ("reads",)
"""The other stops add labels and keys as they go, which its fixed schema does not allow."""


@dataclass(frozen=True)
class Step:
    name: str
    manner: frozenset[str]
    statements: tuple[str, ...]

    @property
    def runs(self) -> int | None:
        """None for a step that may run any number of times."""
        counts = [int(word[1:]) for word in self.manner if re.fullmatch(r"x\d+", word)]
        return counts[0] if counts else 1 if self.manner & {"once", "fails", "setup"} else None


def repeated(form: re.Match[str]) -> str:
    count, separator, text = form.groups()
    return separator.join(text.replace("#", str(number)) for number in range(int(count)))


def read_steps(file: Path) -> list[Step]:
    steps = []
    for line in re.sub(r"\n +", " ", file.read_text(encoding="utf-8")).splitlines():
        if line and not line.startswith("//"):
            heading, _, text = line.partition(" | ")
            text = re.sub(r"<<(\d+)\|(.*?)\|(.*?)>>", repeated, text)
            name, *manner = heading.split()
            steps.append(Step(f"{file.stem}.{name}", frozenset(manner), tuple(text.split("; "))))
    return steps


STOPS = {file.stem: read_steps(file) for file in sorted(Path(__file__).parent.glob("*.txt"))}
