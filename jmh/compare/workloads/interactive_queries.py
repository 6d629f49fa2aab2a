"""A read mix on `network`, in the manner of the Interactive workload of LDBC's Social Network Benchmark.

It is not that benchmark, and its figures cannot be compared with LDBC's.
"""

from compare.workloads.model import Query

PERSON = "(p:Person {id: $person})"
CIRCLE = f"MATCH {PERSON}-[:Knows*1..2]-(f:Person) WHERE f <> p WITH DISTINCT f"
"""Friends, and their friends."""

NAMESAKES = (
    "WITH f, min(length(path)) AS distance MATCH (f)-[:LivesIn]->(city:City) "
    "RETURN f.id, f.lastName, f.birthday, distance, city.name ORDER BY distance, f.lastName, f.id LIMIT 20"
)

COMPLEX = [
    Query(
        "mix_namesakes",
        f"MATCH {PERSON}, (f:Person {{firstName: $firstName}}) WHERE f <> p "
        f"MATCH path = shortestPath((p)-[:Knows*1..3]-(f)) {NAMESAKES}",
        f"MATCH {PERSON}-[path:Knows* SHORTEST 1..3]-(f:Person {{firstName: $firstName}}) WHERE f <> p {NAMESAKES}",
    ),
    Query(
        "mix_friends_messages",
        f"MATCH {PERSON}-[:Knows]-(f:Person)<-[:HasCreator]-(m) WHERE m.created < $moment "
        "RETURN f.id, f.firstName, m.id, m.content, m.created ORDER BY m.created DESC, m.id LIMIT 20",
    ),
    Query(
        "mix_abroad",
        f"{CIRCLE} MATCH (f)-[:LivesIn]->(:City)-[:IsIn]->(c:Country) WHERE c.name IN [$country, $otherCountry] "
        "MATCH (f)<-[:HasCreator]-(m) WHERE m.created >= $moment AND m.created < $monthLater "
        "RETURN f.id AS id, c.name, count(*) AS messages ORDER BY messages DESC, id LIMIT 20",
    ),
    Query(
        "mix_new_tags",
        f"MATCH {PERSON}-[:Knows]-(:Person)<-[:HasCreator]-(m:Post)-[:HasTag]->(t:Tag) WHERE m.created < $monthLater "
        "WITH t, sum(CASE WHEN m.created >= $moment THEN 1 ELSE 0 END) AS recent, count(*) AS total "
        "WHERE recent = total RETURN t.name AS name, recent ORDER BY recent DESC, name LIMIT 10",
    ),
    Query(
        "mix_new_forums",
        f"MATCH {PERSON}-[:Knows]-(f:Person)<-[member:HasMember]-(forum:Forum) WHERE member.joined > $day "
        "OPTIONAL MATCH (f)<-[:HasCreator]-(m:Post)<-[:Holds]-(forum) "
        "RETURN forum.id AS id, forum.title, count(m) AS posts ORDER BY posts DESC, id LIMIT 20",
    ),
    Query(
        "mix_related_tags",
        f"{CIRCLE} MATCH (f)<-[:HasCreator]-(m:Post)-[:HasTag]->(t:Tag {{name: $tag}}), (m)-[:HasTag]->(u:Tag) "
        "WHERE u <> t RETURN u.name AS name, count(*) AS posts ORDER BY posts DESC, name LIMIT 10",
    ),
    Query(
        "mix_recent_likes",
        f"MATCH {PERSON}<-[:HasCreator]-(:Post)<-[l:Likes]-(f:Person) WITH p, f, max(l.created) AS latest "
        "RETURN f.id AS id, f.firstName, latest, NOT EXISTS { MATCH (f)-[:Knows]-(p) } AS stranger "
        "ORDER BY latest DESC, id LIMIT 20",
    ),
    Query(
        "mix_recent_replies",
        f"MATCH {PERSON}<-[:HasCreator]-()<-[:ReplyOf]-(c:Comment)-[:HasCreator]->(f:Person) "
        "RETURN f.id, f.lastName, c.id, c.created, c.content ORDER BY c.created DESC, c.id LIMIT 20",
    ),
    Query(
        "mix_circle_messages",
        f"{CIRCLE} MATCH (f)<-[:HasCreator]-(m) WHERE m.created < $moment "
        "RETURN f.id, f.firstName, m.id, m.content, m.created ORDER BY m.created DESC, m.id LIMIT 20",
    ),
    Query(
        "mix_recommendations",
        f"MATCH {PERSON}-[:Knows]-()-[:Knows]-(f:Person) "
        "WHERE f <> p AND f.birthday >= $born AND NOT EXISTS { MATCH (p)-[:Knows]-(f) } WITH DISTINCT p, f "
        "OPTIONAL MATCH (f)-[:HasInterest]->(t:Tag)<-[:HasInterest]-(p) "
        "RETURN f.id AS id, f.lastName, count(t) AS shared ORDER BY shared DESC, id LIMIT 10",
    ),
    Query(
        "mix_referrals",
        f"{CIRCLE} MATCH (f)-[w:WorksAt]->(c:Company)-[:IsIn]->(:Country {{name: $country}}) WHERE w.since < $year "
        "RETURN f.id, f.lastName, c.name, w.since ORDER BY w.since, f.id, c.name DESC LIMIT 10",
    ),
    Query(
        "mix_experts",
        f"MATCH {PERSON}-[:Knows]-(f:Person)<-[:HasCreator]-(c:Comment)-[:ReplyOf]->(:Post)-[:HasTag]->(t:Tag)"
        "-[:HasTopic]->(:Topic {name: $topic}) "
        "RETURN f.id AS id, count(DISTINCT t.name), count(DISTINCT c.id) AS replies ORDER BY replies DESC, id LIMIT 20",
    ),
    Query(
        "mix_distance",
        f"MATCH {PERSON}, (o:Person {{id: $other}}) MATCH path = shortestPath((p)-[:Knows*]-(o)) RETURN length(path)",
        f"MATCH {PERSON}-[path:Knows* SHORTEST]-(o:Person {{id: $other}}) RETURN length(path)",
    ),
]

SHORT = [
    Query("mix_profile", f"MATCH {PERSON}-[:LivesIn]->(c:City) RETURN p.firstName, p.lastName, p.birthday, c.name"),
    Query(
        "mix_own_comments",
        f"MATCH {PERSON}<-[:HasCreator]-(c:Comment) WITH c ORDER BY c.created DESC, c.id LIMIT 10 "
        "MATCH (c)-[:ReplyOf*1..30]->(m:Post)-[:HasCreator]->(f:Person) "
        "RETURN c.id, c.content, m.id, f.id, f.firstName ORDER BY c.id",
    ),
    Query(
        "mix_friends", f"MATCH {PERSON}-[k:Knows]-(f:Person) RETURN f.id, k.since ORDER BY k.since DESC, f.id LIMIT 20"
    ),
    Query(
        "mix_forum_of",
        "MATCH (:Comment {id: $comment})-[:ReplyOf*1..30]->(:Post)<-[:Holds]-(forum:Forum)-[:HasModerator]->(f:Person) "
        "RETURN forum.id, forum.title, f.id, f.lastName",
    ),
    Query(
        "mix_replies",
        "MATCH (p:Person)<-[:HasCreator]-(:Post {id: $post})<-[:ReplyOf]-(c:Comment)-[:HasCreator]->(f:Person) "
        "OPTIONAL MATCH (p)-[k:Knows]-(f) RETURN c.id, c.content, f.id, k.since ORDER BY c.id",
    ),
]

QUERIES = [*COMPLEX, *SHORT]
