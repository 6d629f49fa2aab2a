"""Variations on the imports of relationships: `social`, with integer keys, and `payments`, with text keys."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.csv

from compare.answers import Rows
from compare.data.varied import KINDS
from compare.workloads.imports import IMPORTS, TRANSFER
from compare.workloads.model import Workload
from compare.workloads.statements import batched, conversions, index, load, properties
from compare.workloads.variation import Variation

SOURCE, TARGET = "toInteger(row.src)", "toInteger(row.dst)"
A, B = f"(a:User {{id: {SOURCE}}})", f"(b:User {{id: {TARGET}}})"
BEFRIEND = "CREATE (a)-[:Friend]->(b)"
PAY = f"CREATE (a)-[:Paid {properties(conversions(TRANSFER))}]->(b)"


def friend_checks(types: str = "Friend", condition: str = "true", copies: int = 1) -> list[str]:
    """Counts them all, and follows a sample in each direction."""
    pattern = f"(a:User)-[r:{types}]->(b:User)"
    totals = f"count(*) / {copies}, sum(a.id * b.age) / {copies}, sum(b.id) / {copies}"
    samples = [f"MATCH {pattern} WHERE {end}.age = 30 AND {condition} RETURN {totals}" for end in "ab"]
    return [f"MATCH ()-[r]->() RETURN count(r) / {copies}", *samples]


SOCIAL = replace(IMPORTS["social"], checks=friend_checks())
USER_KEY, USERS, FRIENDS = SOCIAL.cypher
PAYMENTS = IMPORTS["payments"]
ACCOUNT_KEY, ACCOUNTS, TRANSFERS = PAYMENTS.cypher
SCATTERED = replace(SOCIAL, dataset="star")
"""The base of the stars: as many users and relationships, with no hub."""


def friends(name: str, body: str) -> Variation:
    return Variation(name, SOCIAL, replace(SOCIAL, cypher=[USER_KEY, USERS, load("friends.csv", body)]))


def transfers(name: str, body: str) -> Variation:
    return Variation(name, PAYMENTS, replace(PAYMENTS, cypher=[ACCOUNT_KEY, ACCOUNTS, load("transfers.csv", body)]))


def distinct_pairs(file: Path) -> Sequence[Rows]:
    pairs = pyarrow.csv.read_csv(file).group_by(["src", "dst"]).aggregate([])
    nodes = len(pc.unique(pyarrow.chunked_array(pairs["src"].chunks + pairs["dst"].chunks)))
    return [[[nodes]], [[len(pairs), len(pc.unique(pairs["src"])), len(pc.unique(pairs["dst"]))]]]


def merged(name: str, base: Workload, file: str, workload: Workload, allowed: float) -> Variation:
    checks = [
        "MATCH (n) RETURN count(n)",
        "MATCH (a)-[r]->(b) RETURN count(r), count(DISTINCT a), count(DISTINCT b)",
    ]
    checked = replace(workload, checks=checks)
    return Variation(name, base, checked, allowed=allowed, expected=lambda files: distinct_pairs(files / file))


def spokes(files: Path) -> Sequence[Rows]:
    ids = pyarrow.csv.read_csv(files / "star.csv")["dst"]
    return [[[len(ids), int(np.sum(ids))]]]


def star(name: str, clause: str, arrow: str) -> Variation:
    cypher = [USER_KEY, USERS, load("star.csv", f"MATCH {A}, {B} {clause} (a){arrow}(b)")]
    check = f"MATCH (:User {{id: 1}}){arrow}(b) RETURN count(*), sum(b.id)"
    return Variation(name, SCATTERED, Workload("star", cypher, [check]), expected=spokes)


EDGES = load("friends.csv", f"MERGE {A} MERGE {B} MERGE (a)-[:Friend]->(b)")
TEXT_EDGES = load(
    "transfers.csv", "MERGE (a:Account {code: row.src}) MERGE (b:Account {code: row.dst}) MERGE (a)-[:Paid]->(b)"
)

VARIATIONS = [
    Variation("no_index", SOCIAL, replace(SOCIAL, cypher=[USERS, FRIENDS])),
    Variation("no_index_text", PAYMENTS, replace(PAYMENTS, cypher=[ACCOUNTS, TRANSFERS])),
    Variation("plain_index", SOCIAL, replace(SOCIAL, cypher=[index("User", "id"), USERS, FRIENDS])),
    friends("separate_matches", f"MATCH {A} MATCH {B} {BEFRIEND}"),
    friends("where", f"MATCH (a:User), (b:User) WHERE a.id = {SOURCE} AND b.id = {TARGET} {BEFRIEND}"),
    transfers("where_text", f"MATCH (a:Account) WHERE a.code = row.src MATCH (b:Account) WHERE row.dst = b.code {PAY}"),
    friends("with_between", f"WITH row MATCH {A} WITH row, a MATCH {B} WITH a, b {BEFRIEND}"),
    friends(
        "with_keys",
        f"WITH {SOURCE} AS one, {TARGET} AS other MATCH (a:User {{id: one}}), (b:User {{id: other}}) {BEFRIEND}",
    ),
    merged("edge_list", SOCIAL, "friends.csv", replace(SOCIAL, cypher=[USER_KEY, EDGES]), 3),
    merged("edge_list_no_index", SOCIAL, "friends.csv", replace(SOCIAL, cypher=[EDGES]), 3),
    merged("edge_list_text", PAYMENTS, "transfers.csv", replace(PAYMENTS, cypher=[ACCOUNT_KEY, TEXT_EDGES]), 3),
    merged("second_run", SOCIAL, "friends.csv", replace(SOCIAL, setup=[USER_KEY, EDGES], cypher=[EDGES]), 2),
    Variation(
        "second_run_text",
        PAYMENTS,
        replace(PAYMENTS, setup=PAYMENTS.cypher, cypher=[ACCOUNTS, TRANSFERS.replace("CREATE", "MERGE")]),
    ),
    star("star", "CREATE", "-[:Friend]->"),
    star("star_inward", "CREATE", "<-[:Friend]-"),
    star("star_merge", "MERGE", "-[:Friend]->"),
    Variation(
        "dynamic_types",
        SOCIAL,
        Workload(
            "social_kinds",
            [USER_KEY, USERS, load("friends.csv", f"MATCH {A}, {B} CREATE (a)-[:$(row.kind)]->(b)")],
            friend_checks("|".join(KINDS), f"type(r) = {KINDS}[(a.id + b.id) % {len(KINDS)}]"),
        ),
    ),
    Variation("batches_social", SOCIAL, replace(SOCIAL, cypher=[batched(step, 10_000) for step in SOCIAL.cypher])),
    Variation(
        "batches_payments", PAYMENTS, replace(PAYMENTS, cypher=[batched(step, 10_000) for step in PAYMENTS.cypher])
    ),
    Variation(
        "large_graph_social", SOCIAL, Workload("social", [FRIENDS], friend_checks(copies=2), setup=SOCIAL.cypher)
    ),
]
