// The official JavaScript driver: its Node build over sockets, and its browser build over WebSocket.
import assert from "node:assert/strict";
import { after, beforeEach, describe, test } from "node:test";
import nodeBuild from "neo4j-driver";
import browserBuild from "neo4j-driver/lib/browser/neo4j-web.js";
import WebSocket from "ws";

const { NEO4J_USERNAME, NEO4J_PASSWORD, PLAIN_ADDRESS, TLS_ADDRESS } = process.env;
globalThis.WebSocket = WebSocket;

for (const scheme of ["bolt", "neo4j", "bolt+s", "neo4j+s", "bolt+ssc", "neo4j+ssc"]) {
  describe(`${scheme} over a socket`, () => checks(nodeBuild, scheme));
}
// A browser decides for itself which certificates it trusts, so this build has no +ssc.
for (const scheme of ["bolt", "neo4j", "bolt+s", "neo4j+s"]) {
  describe(`${scheme} over WebSocket`, () => checks(browserBuild, scheme));
}

function checks(neo4j, scheme) {
  const uri = `${scheme}://${scheme.includes("+") ? TLS_ADDRESS : PLAIN_ADDRESS}`;
  const connect = (password) =>
    neo4j.driver(uri, neo4j.auth.basic(NEO4J_USERNAME, password), {
      maxTransactionRetryTime: 0, // A retry could hide a fault.
      telemetryDisabled: true,
      useBigInt: true,
    });
  const driver = connect(NEO4J_PASSWORD);
  const one = async (statement, parameters) => (await driver.executeQuery(statement, parameters)).records[0].get(0);

  async function inSession(settings, work) {
    const session = driver.session(settings);
    try {
      return await work(session);
    } finally {
      await session.close();
    }
  }

  beforeEach(() => driver.executeQuery("MATCH (n) DETACH DELETE n"));
  after(() => driver.close());

  test("every type travels both ways", async () => {
    const { Date, DateTime, Duration, LocalDateTime, LocalTime, Point, Time } = neo4j.types;
    const storable = [
      true,
      -(2n ** 63n),
      -0.5,
      "é€😀".repeat(20_000),
      Int8Array.of(1, -1),
      [1n, 2n],
      new Date(1815n, 6n, 18n),
      new LocalTime(1n, 2n, 3n, 4n),
      new Time(9n, 10n, 0n, 0n, -12_600n),
      new LocalDateTime(1969n, 12n, 31n, 23n, 59n, 59n, 5n),
      new DateTime(2024n, 3n, 10n, 1n, 2n, 3n, 0n, 19_800n),
      new DateTime(2024n, 10n, 27n, 2n, 30n, 0n, 0n, 3600n, "Europe/Oslo"),
      new Duration(1n, -2n, 3n, 4n),
      new Point(4326n, 10.7, 59.9),
      new Point(9157n, 1, 2, 3),
    ];
    const nested = [null, { key: [storable, {}] }];
    assert.deepEqual(await one("RETURN $nested", { nested }), nested);
    await driver.executeQuery("UNWIND range(0, size($storable) - 1) AS i CREATE ({i: i, v: $storable[i]})", { storable });
    assert.deepEqual(await one("MATCH (n) WITH n ORDER BY n.i RETURN collect(n.v)"), storable);
  });

  test("a plain number, which is sent as a float, finds an integer", async () => {
    await driver.executeQuery("CREATE CONSTRAINT IF NOT EXISTS FOR (n:Item) REQUIRE n.id IS UNIQUE");
    await driver.executeQuery("CREATE (:Item {id: 7})");
    assert.equal(await one("MERGE (n:Item {id: $id}) RETURN n.id", { id: 7 }), 7n);
    await assert.rejects(driver.executeQuery("CREATE (:Item {id: $id})", { id: 7 }), {
      code: "Neo.ClientError.Schema.ConstraintValidationFailed",
    });
  });

  test("nodes, relationships and paths", async () => {
    const path = await one("CREATE p = (:City {name: 'Oslo'})-[:RAIL {km: 496}]->()<-[:ROAD]-() RETURN p");
    const [rail, road] = path.segments.map((segment) => segment.relationship);
    assert.deepEqual([path.start.labels, path.start.properties], [["City"], { name: "Oslo" }]);
    assert.deepEqual([rail.type, rail.properties, rail.startNodeElementId], ["RAIL", { km: 496n }, path.start.elementId]);
    assert.equal(road.startNodeElementId, path.end.elementId);
  });

  test("several results are open at once", () =>
    inSession({ fetchSize: 10 }, (session) =>
      session.executeWrite(async (transaction) => {
        const open = (statement) => transaction.run(statement)[Symbol.asyncIterator]();
        const up = open("UNWIND range(1, 100) AS i RETURN i");
        const down = open("UNWIND range(100, 1, -1) AS i RETURN i");
        const { summary } = await transaction.run("CREATE (:Between)");
        assert.equal(summary.counters.updates().nodesCreated, 1);
        for (let row = 0; row < 100; row++) {
          assert.equal((await up.next()).value.get(0) + (await down.next()).value.get(0), 101n);
        }
      }),
    ));

  test("a bookmark carries a write to another session", async () => {
    const bookmarks = await inSession({}, async (session) => {
      await session.run("CREATE (:Marked)");
      return session.lastBookmarks();
    });
    assert.equal(bookmarks.length, 1);
    const { records } = await inSession({ bookmarks }, (session) => session.run("MATCH (n:Marked) RETURN n"));
    assert.equal(records.length, 1);
  });

  test("read mode refuses a write", () =>
    assert.rejects(driver.executeQuery("CREATE ()", {}, { routing: neo4j.routing.READ }), {
      code: "Neo.ClientError.Statement.AccessMode",
    }));

  test("a timeout stops the statement", () => {
    const endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)";
    return assert.rejects(
      inSession({}, (session) => session.run(endless, {}, { timeout: 50 })),
      { code: "Neo.ClientError.Transaction.TransactionTimedOutClientConfiguration" },
    );
  });

  test("notifications arrive unless switched off", async () => {
    async function notifications(minimumSeverityLevel) {
      const settings = { notificationFilter: { minimumSeverityLevel } };
      const { summary } = await inSession(settings, (session) => session.run("MATCH (n:Misspelt) RETURN n"));
      return summary.gqlStatusObjects.filter((status) => status.isNotification).map((status) => status.gqlStatus);
    }
    assert.deepEqual(await notifications("WARNING"), ["01N50"]);
    assert.deepEqual(await notifications("OFF"), []);
  });

  test("plans and profiles", async () => {
    const { plan } = (await driver.executeQuery("EXPLAIN CREATE (n:Planned) RETURN n")).summary;
    assert.deepEqual([plan.identifiers, plan.children.length], [["n"], 1]);
    const { profile } = (await driver.executeQuery("PROFILE UNWIND [1, 2, 3] AS i RETURN i")).summary;
    assert.equal(profile.rows, 3);
  });

  test("a wrong password is refused", async () => {
    const stranger = connect("wrong-password");
    await assert.rejects(stranger.executeQuery("RETURN 1"), { code: "Neo.ClientError.Security.Unauthorized" });
    await stranger.close();
  });
}
