"""The seven plain imports."""

import dataclasses
import random

from compare.data.plain import USERS
from compare.workloads.model import Graph, Nodes, Relationships, Workload
from compare.workloads.statements import conversions, copy, digest, index, load, node_table, properties, unique

WIDE = {f"arg{i}": "STRING" for i in range(100)}
USER = {"id": "INT64", "completion": "INT64", "gender": "STRING", "age": "INT64"}
ACCOUNT = {"code": "STRING", "name": "STRING"}
TRANSFER = {"amount": "DOUBLE", "day": "DATE"}
ITEM = {
    "pk": "INT64",
    "c1": "INT64",
    "c2": "STRING",
    "c3": "TIMESTAMP",
    "c4": "DOUBLE",
    "c5": "INT64",
    "c6": "DOUBLE",
    "c7": "STRING",
    "c8": "STRING",
    "c9": "STRING",
}
SALE = {
    **dict.fromkeys(("date_key", "pos", "quantity", "amount", "cost", "profit"), "INT64"),
    **dict.fromkeys(("kind", "clock", "tender", "product", "sku", "store"), "STRING"),
    "store_number": "INT64",
    **dict.fromkeys(("city", "state", "region"), "STRING"),
}


def social_parameters(source: random.Random, scale: float) -> dict[str, object]:
    one, other = source.sample(range(1, int(USERS * scale) + 1), 2)
    return {"id": one, "other": other, "age": source.randrange(10, 80)}


SOCIAL = Graph(
    "social",
    [Nodes("User", "users.csv", USER)],
    [Relationships("User", "Friend", "User", "friends.csv")],
    social_parameters,
)


def wide_node(start: int) -> str:
    return "Node1 " + properties({f"arg{i}": f"row[{i}]" for i in range(start, start + 50)})


TYPED = Workload(
    "typed",
    [unique("Item", "pk"), load("typed.csv", f"CREATE (:Item {properties(conversions(ITEM))})")],
    [f"MATCH (n:Item) RETURN count(*), {digest('n', ITEM)}"],
    [node_table("Item", ITEM, "pk"), copy("Item", "typed.csv")],
)

IMPORTS = {
    "wide": Workload(
        "wide",
        [load("wide.csv", f"CREATE (a:{wide_node(0)}), (b:{wide_node(50)})", header=False)],
        [f"MATCH (n:Node1) RETURN count(n.arg0), count(n.arg99), {digest('n', WIDE)}"],
        # One row for each line is Ladybug's fastest way to hold the same 100 texts.
        [node_table("Node1", {"id": "SERIAL"} | WIDE, "id"), copy("Node1", "wide.csv", "header=false")],
    ),
    "social": SOCIAL.workload(
        f"MATCH (a:User)-[:Friend]->(b:User) WHERE a.age = 30 RETURN count(*), sum(a.id), {digest('b', USER)}"
    ),
    "payments": Workload(
        "payments",
        [
            unique("Account", "code"),
            load("accounts.csv", "MERGE (n:Account {code: row.code}) SET n.name = row.name"),
            load(
                "transfers.csv",
                "MATCH (a:Account {code: row.src}), (b:Account {code: row.dst}) "
                f"CREATE (a)-[:Paid {properties(conversions(TRANSFER))}]->(b)",
            ),
        ],
        [
            "MATCH (a:Account)-[p:Paid]->(b:Account) WHERE p.amount > 99000 "
            f"RETURN count(*), min(b.code), {digest('a', ACCOUNT)}, {digest('p', TRANSFER)}"
        ],
        [
            node_table("Account", ACCOUNT, "code"),
            "CREATE REL TABLE Paid(FROM Account TO Account, amount DOUBLE, day DATE)",
            copy("Account", "accounts.csv", "header=true, auto_detect=false"),
            copy("Paid", "transfers.csv"),
        ],
    ),
    "typed": TYPED,
    "typed_sorted": dataclasses.replace(TYPED, dataset="typed_sorted"),
    "sales": Workload(
        "sales",
        [
            *(index("Sale", key) for key in ("date_key", "region", "state")),
            load("sales.csv", f"CREATE (:Sale {properties(conversions(SALE))})"),
        ],
        [f"MATCH (n:Sale) WHERE n.state = 'AB' RETURN count(*), {digest('n', SALE)}"],
        # Ladybug is spared the three indexes.
        [node_table("Sale", {"id": "SERIAL"} | SALE, "id"), copy("Sale", "sales.csv")],
    ),
    "feed": Workload(
        "feed",
        [
            load(
                "feed.csv",
                "WITH row WHERE row[0] = 'MNO' RETURN count(*), sum(toInteger(row[1])), sum(toInteger(row[2])), "
                "sum(toInteger(row[3])), sum(toInteger(row[4])), max(toFloat(row[5]))",
                header=False,
            )
        ],
        [],
        [
            "LOAD WITH HEADERS (tag STRING, a INT64, b INT64, c INT64, d INT64, v DOUBLE, x STRING, y STRING) "
            "FROM '{files}/feed.csv' (header=false) "
            "WHERE tag = 'MNO' RETURN count(*), sum(a), sum(b), sum(c), sum(d), max(v)"
        ],
    ),
}
