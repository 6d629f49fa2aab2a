package dev.weft.server.monitoring;

import dev.weft.api.Product;
import dev.weft.api.Status;
import dev.weft.bolt.BoltServer;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmRuntimeInfoMetric;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// The server's figures and the JVM's, as Prometheus reads them. No label holds anything that a user wrote.
final class Metrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();

    Metrics(Supplier<Status> status, Supplier<BoltServer.Connections> connections) {
        MultiCollector weft = () -> collect(status.get(), connections.get());
        registry.register(weft);
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        JvmThreadsMetrics.builder().register(registry);
        JvmRuntimeInfoMetric.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    void writeTo(OutputStream out) throws IOException {
        PrometheusTextFormatWriter.create().write(out, registry.scrape());
    }

    private static MetricSnapshots collect(Status status, BoltServer.Connections connections) {
        Status.Totals totals = status.totals();
        // Several kinds of failure share a code.
        Map<String, Long> failures = new HashMap<>();
        totals.failures().forEach((kind, count) -> failures.merge(kind.neo4jCode(), count, Long::sum));
        Map<String, Long> outcomes = Map.of("committed", totals.commits(), "rolled_back", totals.rollbacks());
        double oldest = status.transactions().isEmpty() ? 0 : seconds(status.transactions().getFirst().elapsed());

        List<MetricSnapshot> all = new ArrayList<>();
        all.add(version());
        all.add(gauge("healthy", "1, or 0 while the log cannot be written", status.isHealthy() ? 1 : 0));
        all.add(latencies(totals.statements()));
        all.add(counters("failures", "Failures that rolled a transaction back", "code", failures));
        all.add(counters("transactions", "Transactions that have ended", "outcome", outcomes));
        all.add(counter("write_conflicts", "Write conflicts lost, whether retried or not", totals.conflicts()));
        all.add(gauge("open_transactions", "Transactions that are open", status.transactions().size()));
        all.add(gauge("oldest_transaction_seconds", "The age of the oldest open transaction", oldest));
        all.add(counter("connections", "Bolt connections accepted", connections.accepted()));
        all.add(gauge("open_connections", "Bolt connections that are open", connections.open()));
        all.add(gauge("nodes", "Nodes, as of the last commit", status.nodes()));
        all.add(gauge("relationships", "Relationships, as of the last commit", status.relationships()));
        all.add(counter("imported_rows", "Rows read from files", totals.rowsImported()));
        all.add(gauge("memory_limit_bytes", "The memory limit", status.memory().limit()));
        all.add(gauges("memory_used_bytes", "Memory counted against the limit", "use", status.memory().byUse()));
        Status.Storage storage = status.storage();
        if (storage != null) {
            Map<String, Long> snapshots = Map.of("written", storage.snapshots(), "failed", storage.failedSnapshots());
            all.add(gauge("log_bytes", "What a restart would replay after the snapshot", storage.logBytes()));
            all.add(counters("snapshots", "Snapshots attempted", "outcome", snapshots));
            Instant last = storage.lastSnapshot();
            if (last != null) {
                all.add(gauge("last_snapshot_timestamp_seconds", "When the last was written", last.getEpochSecond()));
            }
        }
        return new MetricSnapshots(all);
    }

    private static MetricSnapshot version() {
        return InfoSnapshot.builder()
                .name("weft_build")
                .help("Weft's version")
                .dataPoint(new InfoDataPointSnapshot(Labels.of("version", Product.VERSION)))
                .build();
    }

    private static MetricSnapshot latencies(Status.Statements statements) {
        var buckets = ClassicHistogramBuckets.builder();
        long faster = 0;
        for (Map.Entry<Duration, Long> within : statements.within().entrySet()) {
            buckets.bucket(seconds(within.getKey()), within.getValue() - faster);
            faster = within.getValue();
        }
        buckets.bucket(Double.POSITIVE_INFINITY, statements.count() - faster);
        return HistogramSnapshot.builder()
                .name("weft_statement_duration_seconds")
                .help("Statements that have ended, by how long they took")
                .dataPoint(
                        HistogramDataPointSnapshot.builder()
                                .classicHistogramBuckets(buckets.build())
                                .sum(seconds(statements.time()))
                                .build())
                .build();
    }

    private static MetricSnapshot gauge(String name, String help, Number value) {
        return gaugeNamed(name, help)
                .dataPoint(GaugeDataPointSnapshot.builder().value(value.doubleValue()).build())
                .build();
    }

    private static MetricSnapshot gauges(String name, String help, String label, Map<String, Long> values) {
        GaugeSnapshot.Builder gauges = gaugeNamed(name, help);
        values.forEach(
                (key, value) ->
                        gauges.dataPoint(
                                GaugeDataPointSnapshot.builder().labels(Labels.of(label, key)).value(value).build()));
        return gauges.build();
    }

    private static MetricSnapshot counter(String name, String help, long value) {
        return counterNamed(name, help)
                .dataPoint(CounterDataPointSnapshot.builder().value((double) value).build())
                .build();
    }

    private static MetricSnapshot counters(String name, String help, String label, Map<String, Long> values) {
        CounterSnapshot.Builder counters = counterNamed(name, help);
        values.forEach(
                (key, value) ->
                        counters.dataPoint(
                                CounterDataPointSnapshot.builder().labels(Labels.of(label, key)).value(value).build()));
        return counters.build();
    }

    private static GaugeSnapshot.Builder gaugeNamed(String name, String help) {
        return GaugeSnapshot.builder().name("weft_" + name).help(help);
    }

    private static CounterSnapshot.Builder counterNamed(String name, String help) {
        return CounterSnapshot.builder().name("weft_" + name).help(help);
    }

    private static double seconds(Duration span) {
        return span.toNanos() / 1e9;
    }
}
