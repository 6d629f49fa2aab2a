"""Eleven queries on `social`, after Memgraph's 1.1 benchmark. The two that write come last."""

from compare.workloads.model import Query

FOLD = "WITH DISTINCT n.id AS id RETURN count(id), sum(id)"
"""Wide results are folded on the server, so that the Python client's decoding is not what gets timed."""

START = "MATCH (s:User {id: $id})"
ENDS = "MATCH (a:User {id: $id}), (b:User {id: $other})"
MOSTLY = 0.7

QUERIES = [
    Query("find_node", "MATCH (n:User {id: $id}) RETURN n.id, n.completion, n.gender, n.age", runs=20_000),
    Query("aggregate", "MATCH (n:User) RETURN n.age, count(*)", runs=20),
    Query("hop1", f"{START}-->(n:User) RETURN n.id", runs=10_000),
    Query("hop2", f"{START}-->()-->(n:User) {FOLD}", runs=2000, ladybug_agreement=MOSTLY),
    Query("hop3", f"{START}-->()-->()-->(n:User) {FOLD}", runs=200, ladybug_agreement=MOSTLY),
    Query("hop4", f"{START}-->()-->()-->()-->(n:User) {FOLD}", runs=20, ladybug_agreement=MOSTLY),
    Query("within2", f"{START}-[*1..2]->(n:User) {FOLD}", runs=1000, ladybug_agreement=MOSTLY),
    Query(
        "within2_data",
        f"{START}-[*1..2]->(n:User) WITH DISTINCT n RETURN count(*), sum(n.age), sum(n.completion), max(n.gender)",
        runs=1000,
        ladybug_agreement=MOSTLY,
    ),
    Query(
        "shortest",
        f"{ENDS} MATCH p = shortestPath((a)-[*..15]->(b)) RETURN length(p)",
        "MATCH (a:User {id: $id})-[p* SHORTEST 1..15]->(b:User {id: $other}) RETURN length(p)",
        runs=30,
    ),
    Query(
        "insert_node",
        "CREATE (n:UserTemp {id: $id}) RETURN n.id",
        runs=4000,
        ladybug_table="CREATE NODE TABLE IF NOT EXISTS UserTemp(k SERIAL, id INT64, PRIMARY KEY(k))",
    ),
    Query(
        "insert_edge",
        f"{ENDS} CREATE (a)-[:Temp]->(b) RETURN a.id",
        runs=4000,
        ladybug_table="CREATE REL TABLE IF NOT EXISTS Temp(FROM User TO User)",
    ),
]
