// The official Go driver, over every scheme.
package checks

import (
	"context"
	"errors"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"
)

var ctx = context.Background()

// A client is a driver on an empty graph, and the test that it reports to.
type client struct {
	*testing.T
	uri    string
	driver neo4j.DriverWithContext
}

func overEveryScheme(t *testing.T, check func(client)) {
	for _, scheme := range []string{"bolt", "neo4j", "bolt+s", "neo4j+s", "bolt+ssc", "neo4j+ssc"} {
		t.Run(scheme, func(t *testing.T) {
			c := client{T: t, uri: scheme + "://" + os.Getenv("PLAIN_ADDRESS")}
			if strings.Contains(scheme, "+") {
				c.uri = scheme + "://" + os.Getenv("TLS_ADDRESS")
			}
			c.driver = c.connect(os.Getenv("NEO4J_PASSWORD"))
			c.query("MATCH (n) DETACH DELETE n", nil)
			check(c)
		})
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c client) connect(password string) neo4j.DriverWithContext {
	login := neo4j.BasicAuth(os.Getenv("NEO4J_USERNAME"), password, "")
	driver := must(neo4j.NewDriverWithContext(c.uri, login, func(config *neo4j.Config) {
		config.MaxTransactionRetryTime = 0 // A retry could hide a fault.
		config.TelemetryDisabled = true
	}))
	c.Cleanup(func() { driver.Close(ctx) })
	return driver
}

func (c client) session(config neo4j.SessionConfig) neo4j.SessionWithContext {
	session := c.driver.NewSession(ctx, config)
	c.Cleanup(func() { session.Close(ctx) })
	return session
}

func (c client) query(statement string, value any) *neo4j.EagerResult {
	return must(neo4j.ExecuteQuery(ctx, c.driver, statement, map[string]any{"value": value}, neo4j.EagerResultTransformer))
}

func (c client) one(statement string, value any) any {
	return c.query(statement, value).Records[0].Values[0]
}

func (c client) equal(got, want any) {
	c.Helper()
	if !reflect.DeepEqual(got, want) {
		c.Errorf("got %#v, want %#v", got, want)
	}
}

func (c client) failsWith(code string, err error) {
	c.Helper()
	var failure *neo4j.Neo4jError
	if !errors.As(err, &failure) || failure.Code != code {
		c.Errorf("got %v, want %s", err, code)
	}
}

func consume(session neo4j.SessionWithContext, statement string, options ...func(*neo4j.TransactionConfig)) (neo4j.ResultSummary, error) {
	result, err := session.Run(ctx, statement, nil, options...)
	if err != nil {
		return nil, err
	}
	return result.Consume(ctx)
}

func TestEveryTypeTravelsBothWays(t *testing.T) {
	plain := []any{
		true, int64(math.MinInt64), -0.5, strings.Repeat("é€😀", 20_000), []byte{1, 255}, []any{"a", "b"},
		neo4j.Duration{Months: 1, Days: -2, Seconds: 3, Nanos: 4},
		neo4j.Point2D{X: 10.7, Y: 59.9, SpatialRefId: 4326},
		neo4j.Point3D{X: 1, Y: 2, Z: 3, SpatialRefId: 9157},
	}
	moment := time.Date(2024, 7, 1, 12, 30, 1, 5, must(time.LoadLocation("Europe/Oslo")))
	offset := moment.In(time.FixedZone("Offset", 19_800))
	temporal := map[string]any{
		"2024-07-01":                                       neo4j.DateOf(moment),
		"12:30:01.000000005":                               neo4j.LocalTimeOf(moment),
		"16:00:01.000000005+05:30":                         neo4j.OffsetTimeOf(offset),
		"2024-07-01T12:30:01.000000005":                    neo4j.LocalDateTimeOf(moment),
		"2024-07-01T16:00:01.000000005+05:30":              offset,
		"2024-07-01T12:30:01.000000005+02:00[Europe/Oslo]": moment,
	}
	const store = "CREATE (n {value: $value}) RETURN n.value"
	overEveryScheme(t, func(c client) {
		nested := []any{nil, map[string]any{"key": plain}}
		c.equal(c.one("RETURN $value", nested), nested)
		for _, value := range plain {
			c.equal(c.one(store, value), value)
		}
		// Go's times hold pointers to their zones, so they are compared as text after a round trip.
		for text, value := range temporal {
			c.equal(c.one("RETURN toString($value)", c.one(store, value)), text)
		}
	})
}

func TestNodesRelationshipsAndPaths(t *testing.T) {
	overEveryScheme(t, func(c client) {
		path := c.one("CREATE p = (:City {name: 'Oslo'})-[:RAIL {km: 496}]->()<-[:ROAD]-() RETURN p", nil).(neo4j.Path)
		c.equal(path.Nodes[0].Labels, []string{"City"})
		c.equal(path.Relationships[0].Props, map[string]any{"km": int64(496)})
		c.equal(path.Relationships[0].StartElementId, path.Nodes[0].ElementId)
		c.equal(path.Relationships[1].StartElementId, path.Nodes[2].ElementId)
	})
}

func TestSeveralResultsAreOpenAtOnce(t *testing.T) {
	overEveryScheme(t, func(c client) {
		transaction := must(c.session(neo4j.SessionConfig{FetchSize: 10}).BeginTransaction(ctx))
		up := must(transaction.Run(ctx, "UNWIND range(1, 100) AS i RETURN i", nil))
		down := must(transaction.Run(ctx, "UNWIND range(100, 1, -1) AS i RETURN i", nil))
		c.equal(must(must(transaction.Run(ctx, "CREATE (:Between)", nil)).Consume(ctx)).Counters().NodesCreated(), 1)
		var products int64
		for up.Next(ctx) && down.Next(ctx) {
			products += up.Record().Values[0].(int64) * down.Record().Values[0].(int64)
		}
		c.equal(products, int64(171_700))
		c.equal(transaction.Commit(ctx), nil)
	})
}

func TestABookmarkCarriesAWriteToAnotherSession(t *testing.T) {
	overEveryScheme(t, func(c client) {
		writer := c.session(neo4j.SessionConfig{})
		must(consume(writer, "CREATE (:Marked)"))
		c.equal(len(writer.LastBookmarks()), 1)
		reader := c.session(neo4j.SessionConfig{Bookmarks: writer.LastBookmarks()})
		c.equal(len(must(must(reader.Run(ctx, "MATCH (n:Marked) RETURN n", nil)).Collect(ctx))), 1)
	})
}

func TestReadModeRefusesAWrite(t *testing.T) {
	overEveryScheme(t, func(c client) {
		_, err := consume(c.session(neo4j.SessionConfig{AccessMode: neo4j.AccessModeRead}), "CREATE ()")
		c.failsWith("Neo.ClientError.Statement.AccessMode", err)
	})
}

func TestATimeoutStopsTheStatement(t *testing.T) {
	const endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
	overEveryScheme(t, func(c client) {
		_, err := consume(c.session(neo4j.SessionConfig{}), endless, neo4j.WithTxTimeout(50*time.Millisecond))
		c.failsWith("Neo.ClientError.Transaction.TransactionTimedOutClientConfiguration", err)
	})
}

func TestNotificationsArriveUnlessSwitchedOff(t *testing.T) {
	overEveryScheme(t, func(c client) {
		notified := func(level notifications.NotificationMinimumSeverityLevel) []neo4j.Notification {
			session := c.session(neo4j.SessionConfig{NotificationsMinSeverity: level})
			return must(consume(session, "MATCH (n:Misspelt) RETURN n")).Notifications()
		}
		c.equal(notified(notifications.WarningLevel)[0].Code(), "Neo.ClientNotification.Statement.UnknownLabelWarning")
		c.equal(len(notified(notifications.DisabledLevel)), 0)
	})
}

func TestPlansAndProfiles(t *testing.T) {
	overEveryScheme(t, func(c client) {
		c.equal(c.query("EXPLAIN CREATE (n:Planned) RETURN n", nil).Summary.Plan().Identifiers(), []string{"n"})
		c.equal(c.query("PROFILE UNWIND [1, 2, 3] AS i RETURN i", nil).Summary.Profile().Records(), int64(3))
	})
}

func TestAWrongPasswordIsRefused(t *testing.T) {
	overEveryScheme(t, func(c client) {
		_, err := consume(c.connect("wrong-password").NewSession(ctx, neo4j.SessionConfig{}), "RETURN 1")
		c.failsWith("Neo.ClientError.Security.Unauthorized", err)
	})
}
