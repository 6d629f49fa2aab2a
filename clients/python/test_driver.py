"""The official Python driver, over every scheme."""

import asyncio
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone
from typing import Any, Literal

import neo4j
import pytest
import pytz
from neo4j.exceptions import AuthError, ClientError, ConstraintError, CypherSyntaxError
from neo4j.spatial import CartesianPoint, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

LOGIN = (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])
# No retries, which could hide a fault.
SETTINGS: dict[str, Any] = {"auth": LOGIN, "telemetry_disabled": True, "max_transaction_retry_time": 0}

STORABLE = [
    True,
    -(2**63),
    2**63 - 1,
    -0.5,
    float("inf"),
    "",
    "é€😀" * 20_000,
    b"\x00\xff",
    [1, 2, 3],
    ["a", "b"],
    [],
    Date(1815, 6, 18),
    Time(1, 2, 3, 4),
    Time(9, 10, 0, tzinfo=pytz.FixedOffset(-210)),
    DateTime(1969, 12, 31, 23, 59, 59, 5),
    DateTime(2024, 3, 10, 1, 2, 3, tzinfo=timezone(timedelta(hours=5, minutes=30))),
    pytz.timezone("Europe/Oslo").localize(DateTime(2024, 7, 1, 12, 0, 0)),
    Duration(months=1, days=-2, seconds=3, nanoseconds=4),
    CartesianPoint((1.0, 2.0)),
    CartesianPoint((1.0, 2.0, 3.0)),
    WGS84Point((10.7, 59.9)),
    WGS84Point((10.7, 59.9, 23.0)),
]


@pytest.fixture(scope="module", params=["bolt", "neo4j", "bolt+s", "neo4j+s", "bolt+ssc", "neo4j+ssc"])
def uri(request: pytest.FixtureRequest) -> str:
    return f"{request.param}://{os.environ['TLS_ADDRESS' if '+' in request.param else 'PLAIN_ADDRESS']}"


@pytest.fixture
def driver(uri: str) -> Iterator[neo4j.Driver]:
    with neo4j.GraphDatabase.driver(uri, **SETTINGS) as opened:
        opened.execute_query("MATCH (n) DETACH DELETE n")
        yield opened


def one(driver: neo4j.Driver, statement: str, **parameters: object) -> Any:  # noqa: ANN401
    [[value]] = driver.execute_query(statement, parameters).records
    return value


def test_every_type_travels_both_ways(driver: neo4j.Driver) -> None:
    nested = [None, {"key": [STORABLE, {}]}]
    assert one(driver, "RETURN $value", value=nested) == nested
    for value in STORABLE:
        stored = one(driver, "CREATE (n {value: $value}) RETURN elementId(n)", value=value)
        assert one(driver, "MATCH (n) WHERE elementId(n) = $id RETURN n.value", id=stored) == value


def test_nodes_relationships_and_paths(driver: neo4j.Driver) -> None:
    path = one(driver, "CREATE p = (:City:Port {name: 'Oslo'})-[:RAIL {km: 496}]->(:City)<-[:ROAD]-(:Farm) RETURN p")
    oslo, bergen, farm = path.nodes
    rail, road = path.relationships
    assert (oslo.labels, dict(oslo)) == ({"City", "Port"}, {"name": "Oslo"})
    assert (rail.type, rail["km"], rail.start_node, rail.end_node) == ("RAIL", 496, oslo, bergen)
    assert (road.start_node, road.end_node) == (farm, bergen)
    assert one(driver, "MATCH ()-[r]->() WHERE elementId(r) = $id RETURN r.km", id=rail.element_id) == 496


def test_several_results_are_open_at_once(driver: neo4j.Driver) -> None:
    with driver.session(fetch_size=10) as session, session.begin_transaction() as transaction:
        up = transaction.run("UNWIND range(1, 100) AS i RETURN i")
        down = transaction.run("UNWIND range(100, 1, -1) AS i RETURN i")
        assert transaction.run("CREATE (:Between)").consume().counters.nodes_created == 1
        assert [a["i"] + b["i"] for a, b in zip(up, down, strict=True)] == [101] * 100
        transaction.rollback()
    assert one(driver, "MATCH (n) RETURN count(n)") == 0


def test_a_bookmark_carries_a_write_to_another_session(driver: neo4j.Driver) -> None:
    with driver.session() as writer:
        writer.run("CREATE (:Marked)").consume()
        bookmarks = writer.last_bookmarks()
    assert len(bookmarks.raw_values) == 1
    with driver.session(bookmarks=bookmarks) as reader:
        assert reader.run("MATCH (n:Marked) RETURN count(n)").value() == [1]


def test_read_mode_refuses_a_write(driver: neo4j.Driver) -> None:
    with pytest.raises(ClientError) as refusal:
        driver.execute_query("CREATE ()", routing_=neo4j.RoutingControl.READ)
    assert refusal.value.code == "Neo.ClientError.Statement.AccessMode"


def test_a_timeout_stops_the_statement(driver: neo4j.Driver) -> None:
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    with driver.session() as session:
        with pytest.raises(ClientError) as stop:
            session.run(neo4j.Query(endless, timeout=0.05)).consume()
        assert stop.value.code == "Neo.ClientError.Transaction.TransactionTimedOutClientConfiguration"
        assert session.run("RETURN 1").value() == [1]


def test_notifications_arrive_unless_switched_off(driver: neo4j.Driver) -> None:
    def notifications(severity: Literal["OFF", "WARNING"]) -> list[str]:
        with driver.session(notifications_min_severity=severity) as session:
            statuses = session.run("MATCH (n:Misspelt) RETURN n").consume().gql_status_objects
        return [status.gql_status for status in statuses if status.is_notification]

    assert notifications("WARNING") == ["01N50"]
    assert notifications("OFF") == []


def test_plans_and_profiles(driver: neo4j.Driver) -> None:
    plan = driver.execute_query("EXPLAIN CREATE (n:Planned) RETURN n").summary.plan
    assert plan and plan["identifiers"] == ["n"] and plan["children"]
    assert one(driver, "MATCH (n) RETURN count(n)") == 0
    profile = driver.execute_query("PROFILE UNWIND [1, 2, 3] AS i RETURN i").summary.profile
    assert profile and profile["rows"] == 3


def test_errors_have_their_own_classes(driver: neo4j.Driver) -> None:
    with pytest.raises(CypherSyntaxError):
        driver.execute_query("RETRUN 1")
    driver.execute_query("CREATE CONSTRAINT IF NOT EXISTS FOR (n:Once) REQUIRE n.id IS UNIQUE")
    with pytest.raises(ConstraintError):
        driver.execute_query("CREATE (:Once {id: 1}), (:Once {id: 1})")


def test_concurrent_increments_all_count(driver: neo4j.Driver) -> None:
    def increment(_: int) -> None:
        with driver.session() as session:  # Auto-commit, which the driver never retries.
            session.run("MERGE (c:Counter) SET c.value = coalesce(c.value, 0) + 1").consume()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(increment, range(100)))
    assert one(driver, "MATCH (c:Counter) RETURN c.value") == 100


def test_logins(driver: neo4j.Driver) -> None:
    driver.execute_query("CREATE OR REPLACE USER guest SET PASSWORD 'guest-password' CHANGE NOT REQUIRED")
    # The driver changes the user of a pooled connection.
    assert driver.execute_query("SHOW CURRENT USER", auth_=("guest", "guest-password")).records[0]["user"] == "guest"
    assert driver.execute_query("SHOW CURRENT USER").records[0]["user"] == LOGIN[0]
    with pytest.raises(AuthError):
        driver.execute_query("RETURN 1", auth_=("guest", "wrong-password"))


def test_the_asynchronous_driver(uri: str) -> None:
    async def squares() -> list[int]:
        async with neo4j.AsyncGraphDatabase.driver(uri, **SETTINGS) as driver:
            results = await asyncio.gather(*(driver.execute_query("RETURN $n * $n", n=n) for n in range(4)))
        return [result.records[0][0] for result in results]

    assert asyncio.run(squares()) == [0, 1, 4, 9]
