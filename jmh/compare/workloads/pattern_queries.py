"""Hops, cycles, subqueries, degrees and paths, on `social`.

A name that ends in `_backwards` is the query before it, written from its other end.
"""

from compare.workloads.core_queries import ENDS, FOLD, MOSTLY, START
from compare.workloads.model import Query, Spelling

SEED = "(s:User {id: $id})"
AGED = "(s:User {age: $age})"
"""One user in seventy, and no index."""

ON_THE_WAY = "WHERE a.age < 40 AND b.completion > 50 AND n.gender = 'woman'"
OVER_30 = f"{START}-[*1..3 (r, x | WHERE x.age > 30)]->(n:User) WHERE n.age > 30 {FOLD}"
TOP = "ORDER BY degree DESC, id LIMIT 10"
ALL_SHORTEST = "MATCH (a:User {id: $id})-[p* ALL SHORTEST 1..15]->(b:User {id: $other}) RETURN count(*)"
STRANGERS = "RETURN n.id AS id, count(*) AS shared ORDER BY shared DESC, id LIMIT 10"


def walk(name: str, cypher: str, ladybug: str | Spelling = Spelling.SAME) -> Query:
    """A query whose pattern can now and then meet a relationship twice."""
    return Query(name, cypher, ladybug, ladybug_agreement=MOSTLY)


def sweep(name: str, cypher: str) -> Query:
    """A query whose pattern usually meets a relationship twice, so that only Neo4j's answer can be compared."""
    return Query(name, cypher, ladybug_agreement=0)


FILTERS = [
    walk("filter_hop2", f"{START}-->(a)-->(n:User) WHERE a.age < 40 AND n.gender = 'woman' {FOLD}"),
    walk("filter_hop3", f"{START}-->(a)-->(b)-->(n:User) {ON_THE_WAY} {FOLD}"),
    walk("filter_hop3_backwards", f"MATCH (n:User)<--(b)<--(a)<--{SEED} {ON_THE_WAY} {FOLD}"),
    walk("filter_hop3_inline", f"{START}-->({{gender: 'man'}})-->({{gender: 'woman'}})-->(n:User) {FOLD}"),
    walk("filter_hop3_pairs", f"{START}-->(a)-->(b)-->(n:User) WHERE a.age < b.age AND n.age > s.age {FOLD}"),
    walk("filter_hop4", f"{START}-->(a)-->(b)-->()-->(n:User) {ON_THE_WAY} {FOLD}"),
    walk(
        "filter_within3",
        f"MATCH p = {SEED}-[*1..3]->(n:User) WHERE all(x IN tail(nodes(p)) WHERE x.age > 30) {FOLD}",
        OVER_30,
    ),
    walk("filter_within3_quantified", f"{START} (()-->(x) WHERE x.age > 30){{1,3}} (n:User) {FOLD}", OVER_30),
]

DIRECTIONS = [
    walk("reach3", f"{START}-->()-->()-->(n:User) RETURN count(DISTINCT n)"),
    walk("reach3_backwards", f"MATCH (n:User)<--()<--()<--{SEED} RETURN count(DISTINCT n)"),
    walk("reach3_where", "MATCH (s:User)-[:Friend*3]->(n:User) WHERE s.id = $id RETURN count(DISTINCT n.id)"),
    walk("reach3_incoming", f"{START}<--()<--()<--(n:User) RETURN count(DISTINCT n)"),
    walk("within3", f"{START}-[*1..3]->(n:User) {FOLD}"),
    walk("within3_backwards", f"MATCH (n:User)<-[*1..3]-{SEED} {FOLD}"),
    walk("undirected_hop2", f"{START}--()--(n:User) WHERE n <> s {FOLD}"),
    sweep("undirected_hop3", f"{START}--()--()--(n:User) {FOLD}"),
    walk("undirected_within2", f"{START}-[*1..2]-(n:User) WHERE n <> s {FOLD}"),
]

COUNTS = [
    walk("count_hop2", f"{START}-->()-->(n) RETURN count(*)"),
    walk("count_hop3", f"{START}-->()-->()-->(n) RETURN count(*)"),
    Query(
        "count_hop2_undirected",
        f"{START}--()--(n) RETURN count(*)",
        f"{START}-[x]-()-[y]-(n) WHERE id(x) <> id(y) RETURN count(*)",
        ladybug_agreement=0,  # It counts a loop once in each direction.
    ),
    sweep("count_hop2_many", f"MATCH {AGED}-->()-->(n) RETURN count(*)"),
    sweep("count_hop2_many_backwards", f"MATCH (n)<--()<--{AGED} RETURN count(*)"),
    sweep("count_hop2_all", "MATCH (:User)-[:Friend]->()-[:Friend]->() RETURN count(*)"),
    walk("group_hop2", f"{START}-->()-->(n) RETURN n.gender, count(*), avg(n.age)"),
    sweep("group_hop2_many", f"MATCH {AGED}-->()-->(n) RETURN n.age, count(*)"),
    sweep("group_hop2_by_start", f"MATCH {AGED}-->()-->() RETURN s.id AS id, count(*) AS degree {TOP}"),
    Query("group_hop1_all", "MATCH (a:User)-[:Friend]->(b:User) RETURN a.gender, b.gender, count(*)"),
]

CYCLES = [
    walk("triangles", f"{START}-->(a)-->(b)-->(s) RETURN count(*)"),
    walk("triangles_undirected", f"{START}--(a)--(b)--(s) WHERE a.id < b.id RETURN count(*)"),
    sweep("triangles_many", f"MATCH {AGED}-->(a)-->(b)-->(s) RETURN count(*)"),
    sweep("triangles_many_backwards", f"MATCH (b)<--(a)<--{AGED}<--(b) RETURN count(*)"),
    sweep("triangles_many_parts", f"MATCH {AGED}-->(a), (s)-->(b), (a)-->(b) RETURN count(*)"),
    sweep("triangles_all", "MATCH (a:User)-[:Friend]->(b)-[:Friend]->(c)-[:Friend]->(a) RETURN count(*)"),
    Query("cycles2_all", "MATCH (a:User)-[:Friend]->(b)-[:Friend]->(a) WHERE a.id < b.id RETURN count(*)"),
    walk("cycles4", f"{START}-->(a)-->(b)-->(c)-->(s) RETURN count(*)"),
    walk("diamonds", f"{START}-->(a)-->(n)<--(b)<--(s) WHERE a.id < b.id RETURN count(*)"),
    walk("between3", f"{ENDS} MATCH (a)-->()-->()-->(b) RETURN count(*)"),
]

SUBQUERIES = [
    walk("optional", f"{START}-->(a) OPTIONAL MATCH (a)-->(n) WHERE n.age = 30 RETURN count(*), count(n)"),
    Query("optional_many", f"MATCH {AGED} OPTIONAL MATCH (s)-->(n) WHERE n.age > 75 RETURN count(*), count(n)"),
    Query("optional_missing", "MATCH (s:User) OPTIONAL MATCH (s)-->(n) WITH s, n WHERE n IS NULL RETURN count(*)"),
    Query("exists_many", f"MATCH {AGED} WHERE EXISTS {{ MATCH (s)-->(n) WHERE n.age > 75 }} RETURN count(*)"),
    Query("exists_all", "MATCH (s:User) WHERE EXISTS { MATCH (s)-->(n) WHERE n.age = s.age } RETURN count(*)"),
    Query("exists_pattern", "MATCH (s:User) WHERE NOT (s)-[:Friend]->() RETURN count(*)"),
    walk("exists_closing", f"{START}-->()-->(n) WHERE n <> s AND NOT EXISTS {{ MATCH (s)-->(n) }} {STRANGERS}"),
    walk("exists_closing_pattern", f"{START}-->()-->(n) WHERE n <> s AND NOT (s)-->(n) {STRANGERS}"),
]

DEGREES = [
    Query("top_degree", f"MATCH (n:User)-[:Friend]->() RETURN n.id AS id, count(*) AS degree {TOP}"),
    Query("top_degree_backwards", f"MATCH ()<-[:Friend]-(n:User) RETURN n.id AS id, count(*) AS degree {TOP}"),
    Query(
        "top_degree_incoming", f"MATCH (n:User)<-[r]-(:User) WITH n, count(r) AS degree RETURN n.id AS id, degree {TOP}"
    ),
    Query(
        "top_degree_subquery", f"MATCH (n:User) RETURN n.id AS id, COUNT {{ MATCH (n)-[:Friend]->() }} AS degree {TOP}"
    ),
    Query(
        "top_degree_comprehension",
        f"MATCH (n:User) RETURN n.id AS id, size([(n)-->(m) | m]) AS degree {TOP}",
        f"MATCH (n:User)-->() RETURN n.id AS id, count(*) AS degree {TOP}",
    ),
]

PATHS = [
    Query("all_shortest", f"{ENDS} MATCH p = allShortestPaths((a)-[*..15]->(b)) RETURN count(*)", ALL_SHORTEST),
    Query("all_shortest_selector", f"{ENDS} MATCH p = ALL SHORTEST (a)-->{{1,15}}(b) RETURN count(*)", ALL_SHORTEST),
    Query(
        "shortest_undirected",
        f"{ENDS} MATCH p = shortestPath((a)-[*..15]-(b)) RETURN length(p)",
        "MATCH (a:User {id: $id})-[p* SHORTEST 1..15]-(b:User {id: $other}) RETURN length(p)",
    ),
]

QUERIES = [*FILTERS, *DIRECTIONS, *COUNTS, *CYCLES, *SUBQUERIES, *DEGREES, *PATHS]
