"""Queries on a graph that was built by single inserts and then updated, against the same graph freshly imported."""

import dataclasses
from collections.abc import Iterator, Sequence

from compare import records
from compare.options import Options
from compare.records import Record
from compare.suites.timing import time_query
from compare.systems.launch import running
from compare.workloads import core_queries, pattern_queries
from compare.workloads.imports import IMPORTS, SOCIAL, USER
from compare.workloads.model import Query
from compare.workloads.statements import assignments, batched, conversions, load, properties

SHARE = 0.1
ALLOWED = 1.5
NAMES = ("aggregate", "hop3", "hop4", "within2_data", "shortest", "filter_hop3", "triangles_many", "top_degree")

USER_KEY, _, FRIENDS = IMPORTS["social"].cypher
OUTDATED = "toInteger(row.id) % 10 = 0"
FIRST_VALUES = conversions(USER) | {
    "age": f"CASE WHEN {OUTDATED} THEN 0 ELSE toInteger(row.age) END",
    "gender": f"CASE WHEN {OUTDATED} THEN 'unknown' ELSE row.gender END",
}
CORRECTIONS = assignments({"age": "toInteger(row.age)", "gender": "row.gender"})
HISTORY = [
    USER_KEY,
    batched(load("users.csv", f"CREATE (:User {properties(FIRST_VALUES)})"), 1),
    batched(FRIENDS, 1),
    batched(load("users.csv", f"MATCH (n:User {{id: toInteger(row.id)}}) WHERE {OUTDATED} SET {CORRECTIONS}"), 1),
    "MATCH (a)-[r:Friend]->(b) WHERE (a.id + b.id) % 10 = 0 "
    "CALL (a, r, b) { DELETE r CREATE (a)-[:Friend]->(b) } IN TRANSACTIONS OF 1 ROW",
]
"""Ends with the imported graph. Each insert or update is a transaction; a tenth of nodes and relationships change."""


def time_after(statements: Sequence[str], queries: Sequence[Query], options: Options) -> list[Record]:
    # In memory, since millions of commits would otherwise each wait for the disk.
    scaled = dataclasses.replace(options, scale=options.scale * SHARE, durable=False)
    with running("weft", SOCIAL.dataset, scaled) as weft:
        for statement in statements:
            weft.run(statement)
        return [
            time_query(weft, query, SOCIAL, scaled, Record("aging", query.name, "weft", options.scale, options.seed))
            for query in queries
        ]


def compared(fresh: Record, aged: Record) -> Record:
    if problem := records.fault(fresh, aged) or fresh.note or aged.note:
        return dataclasses.replace(aged, figures={}, problem=problem)
    factor = records.time_ratio(aged, fresh)
    figures = {"fresh_ms": fresh.figures["ms"], "aged_ms": aged.figures["ms"], "times_fresh": factor}
    return dataclasses.replace(aged, figures=figures, note="" if factor <= ALLOWED else "TOO SLOW")


def run(options: Options) -> Iterator[Record]:
    """Weft's queries after single inserts and updates, against the same after an import."""
    known = {query.name: query for query in (*core_queries.QUERIES, *pattern_queries.QUERIES)}
    if queries := [dataclasses.replace(known[name], runs=None) for name in options.select(NAMES)]:
        fresh = time_after(IMPORTS["social"].cypher, queries, options)
        yield from map(compared, fresh, time_after(HISTORY, queries, options))
