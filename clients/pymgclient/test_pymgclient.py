"""pymgclient, Memgraph's DB-API driver, which speaks Bolt 4.4."""

import os
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import mgclient
import pytest


def connect(address: str = "PLAIN_ADDRESS", **options: object) -> mgclient.Connection:
    host, port = os.environ[address].split(":")
    login = {"username": os.environ["NEO4J_USERNAME"], "password": os.environ["NEO4J_PASSWORD"]}
    return mgclient.connect(host=host, port=int(port), **(login | options))


def rows(connection: mgclient.Connection, statement: str, **parameters: object) -> list[tuple[object, ...]]:
    cursor = connection.cursor()
    cursor.execute(statement, parameters)
    return list(cursor.fetchall())


@pytest.fixture
def automatic() -> Iterator[mgclient.Connection]:
    connection = connect()
    connection.autocommit = True
    rows(connection, "MATCH (n) DETACH DELETE n")
    yield connection
    connection.close()


def test_values_travel_both_ways(automatic: mgclient.Connection) -> None:
    values: list[object] = [None, True, -(2**63), 0.5, "é€😀", [1, ["a"]], {"key": 1}]
    values += [date(1815, 6, 18), time(1, 2, 3, 4), datetime(2024, 3, 10, 1, 2, 3), timedelta(days=2, seconds=3)]
    values += [datetime(2024, 7, 1, 12, tzinfo=UTC), datetime(2024, 7, 1, 12, tzinfo=ZoneInfo("Europe/Oslo"))]
    assert rows(automatic, "UNWIND $values AS value RETURN value", values=values) == [(value,) for value in values]


def test_nodes_relationships_and_paths(automatic: mgclient.Connection) -> None:
    cursor = automatic.cursor()
    cursor.execute("CREATE p = (a:City {name: 'Oslo'})<-[r:RAIL {km: 496}]-(:City) RETURN a, r, p")
    oslo, rail, path = cursor.fetchone()
    assert [column.name for column in cursor.description] == ["a", "r", "p"]
    assert (oslo.labels, oslo.properties) == ({"City"}, {"name": "Oslo"})
    assert (rail.type, rail.end_id, rail.properties) == ("RAIL", oslo.id, {"km": 496})
    assert (path.nodes[0], path.relationships) == (oslo, [rail])


def test_transactions_are_the_default(automatic: mgclient.Connection) -> None:
    connection = connect()
    rows(connection, "CREATE (:Draft {n: 1})")
    connection.rollback()
    rows(connection, "CREATE (:Draft {n: 2})")
    assert rows(automatic, "MATCH (d:Draft) RETURN d.n") == []
    connection.commit()
    assert rows(automatic, "MATCH (d:Draft) RETURN d.n") == [(2,)]


def test_a_failure_rolls_back_and_the_connection_carries_on(automatic: mgclient.Connection) -> None:
    connection = connect()
    rows(connection, "CREATE (:Draft {n: 1})")
    with pytest.raises(mgclient.DatabaseError, match="by zero"):
        rows(connection, "RETURN 1 / $zero", zero=0)
    rows(connection, "CREATE (:Draft {n: 2})")
    connection.commit()
    assert rows(automatic, "MATCH (d:Draft) RETURN d.n") == [(2,)]


def test_a_lazy_connection_pulls_a_row_at_a_time() -> None:
    cursor = connect(lazy=True).cursor()
    cursor.execute("UNWIND range(1, 5) AS i RETURN i")
    assert (cursor.fetchone(), cursor.fetchmany(2), cursor.fetchall()) == ((1,), [(2,), (3,)], [(4,), (5,)])


def test_memgraph_spellings(automatic: mgclient.Connection) -> None:
    rows(automatic, "CREATE INDEX ON :Stop(name)")
    rows(automatic, "CREATE (:Stop {name: 'a'})-[:NEXT]->(:Stop)-[:NEXT]->(:Stop {name: 'c'})")
    assert rows(automatic, "MATCH (:Stop {name: 'a'})-[hops *BFS]->(:Stop {name: 'c'}) RETURN size(hops)") == [(2,)]
    assert [index[1] for index in rows(automatic, "SHOW INDEX INFO")] == ["Stop"]


def test_tls_and_logins() -> None:
    assert rows(connect("TLS_ADDRESS", sslmode=mgclient.MG_SSLMODE_REQUIRE), "RETURN 1") == [(1,)]
    with pytest.raises(mgclient.OperationalError):
        connect(password="wrong-password")
