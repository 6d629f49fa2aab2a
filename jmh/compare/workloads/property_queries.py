"""Several types, weights, sorting, seeks, grouping and joins, on `network`.

A post's `created` and `content` are indexed, and a comment's are not.
"""

from compare.workloads.model import Query, Spelling

PERSON = "(p:Person {id: $person})"
OTHER = "(o:Person {id: $other})"

TYPES = [
    Query("types_hop1", f"MATCH {PERSON}<-[:HasCreator|HasMember|HasModerator]-(n) RETURN count(*), sum(n.id)"),
    Query(
        "types_hop2",
        f"MATCH {PERSON}-[:Knows]-()-[:Likes|HasInterest|WorksAt]->(n) WITH DISTINCT n RETURN count(*), sum(n.id)",
    ),
    Query(
        "types_hop2_backwards",
        f"MATCH (n)<-[:Likes|HasInterest|WorksAt]-()-[:Knows]-{PERSON} WITH DISTINCT n RETURN count(*), sum(n.id)",
    ),
    Query(
        "types_within3",
        f"MATCH {PERSON}-[:Knows|Likes|HasCreator*1..3]->(n:Person) WHERE n <> p RETURN count(DISTINCT n.id)",
    ),
    Query(
        "filter_relationships",
        f"MATCH {PERSON}-[a:Knows]->()-[b:Knows]->()-[c:Knows]->(n) "
        "WHERE a.since < b.since AND b.since < c.since AND c.weight > 20 RETURN count(DISTINCT n)",
        # Written as one pattern, Ladybug 0.22 counts too many.
        f"MATCH {PERSON}-[a:Knows]->()-[b:Knows]->(m:Person) WHERE a.since < b.since WITH m, b.since AS since "
        "MATCH (m)-[c:Knows]->(n) WHERE since < c.since AND c.weight > 20 RETURN count(DISTINCT n)",
    ),
    Query(
        "filter_relationships_all",
        "MATCH (:Forum)-[m:HasMember]->(p:Person) WHERE m.joined > $day RETURN p.gender, count(*)",
    ),
]

WEIGHTS = [
    Query(
        "weighted",
        f"MATCH {PERSON}-[:Knows *WSHORTEST (r, n | r.weight) total]-{OTHER} RETURN total",
        f"MATCH {PERSON}-[path:Knows* WSHORTEST(weight)]-{OTHER} RETURN cost(path)",
        Spelling.NONE,
    ),
    Query(
        "weighted_to_all",
        f"MATCH {PERSON}-[:Knows *WSHORTEST (r, n | r.weight) total]->(o:Person) WHERE o <> p "
        "RETURN count(*), sum(total)",
        f"MATCH {PERSON}-[path:Knows* WSHORTEST(weight)]->(o:Person) WHERE o <> p RETURN count(*), sum(cost(path))",
        Spelling.NONE,
    ),
]

SORTING = [
    Query("order_scan", "MATCH (m:Comment) RETURN m.id, m.created ORDER BY m.created DESC, m.id LIMIT 10"),
    Query("order_scan_text", "MATCH (m:Comment) RETURN m.id, m.content ORDER BY m.content LIMIT 10"),
    Query("order_scan_page", "MATCH (m:Comment) RETURN m.id ORDER BY m.created, m.id SKIP 10000 LIMIT 10"),
    Query(
        "order_index", "MATCH (m:Post) WHERE m.created IS NOT NULL RETURN m.created ORDER BY m.created DESC LIMIT 10"
    ),
    Query("order_index_bare", "MATCH (m:Post) RETURN m.created ORDER BY m.created LIMIT 10"),
    Query(
        "order_index_after", "MATCH (m:Post) WHERE m.created > $moment RETURN m.id ORDER BY m.created, m.id LIMIT 10"
    ),
    Query("order_index_text", "MATCH (m:Post) WHERE m.content >= $prefix RETURN m.id ORDER BY m.content LIMIT 10"),
]

SEEKS = [
    Query(
        "range_day", "MATCH (m:Post) WHERE m.created >= $moment AND m.created < $dayLater RETURN count(*), sum(m.id)"
    ),
    Query(
        "range_month",
        "MATCH (m:Post) WHERE $moment <= m.created < $monthLater RETURN count(*), sum(m.id)",
        "MATCH (m:Post) WHERE $moment <= m.created AND m.created < $monthLater RETURN count(*), sum(m.id)",
    ),
    Query("range_key", "MATCH (m:Comment) WHERE m.id >= $comment AND m.id < $comment + 1000 RETURN max(m.created)"),
    Query(
        "range_scan",
        "MATCH (m:Comment) WHERE m.created >= $moment AND m.created < $dayLater RETURN count(*), sum(m.id)",
    ),
    Query("prefix", "MATCH (m:Post) WHERE m.content STARTS WITH $prefix RETURN count(*), sum(m.id)"),
    Query("prefix_scan", "MATCH (m:Comment) WHERE m.content STARTS WITH $prefix RETURN count(*), sum(m.id)"),
    Query("in_list", "MATCH (m:Post) WHERE m.id IN $posts RETURN count(*), max(m.created)"),
]

GROUPS = [
    Query("million_groups", "MATCH (m:Comment) WITH m.content AS text, count(*) AS n RETURN count(text), max(n)"),
    Query(
        "million_groups_top",
        "MATCH (m:Comment) RETURN m.content AS text, count(*) AS n, min(m.id) ORDER BY n DESC, text LIMIT 10",
    ),
    Query("million_distinct", "MATCH (m:Comment) RETURN count(DISTINCT m.content)"),
]

JOINS = [
    Query("join_text", "MATCH (a:Person), (b:Person) WHERE a.lastName = b.lastName AND a.id < b.id RETURN count(*)"),
    Query(
        "join_two_keys",
        "MATCH (a:Person) MATCH (b:Person {birthday: a.birthday, gender: a.gender}) RETURN count(*), sum(b.id)",
        "MATCH (a:Person), (b:Person) WHERE b.birthday = a.birthday AND b.gender = a.gender RETURN count(*), sum(b.id)",
    ),
    Query("join_large", "MATCH (a:Post), (b:Comment) WHERE a.created = b.created RETURN count(*), sum(a.id)"),
    Query("join_large_backwards", "MATCH (b:Comment), (a:Post) WHERE b.created = a.created RETURN count(*), sum(a.id)"),
    Query(
        "join_patterns",
        "MATCH (a:Person)-[:LivesIn]->(:City)-[:IsIn]->(:Country {name: $country}), "
        "(b:Person)-[:WorksAt]->(:Company)-[:IsIn]->(:Country {name: $otherCountry}) "
        "WHERE a.firstName = b.firstName RETURN count(*)",
    ),
]

QUERIES = [*TYPES, *WEIGHTS, *SORTING, *SEEKS, *GROUPS, *JOINS]
