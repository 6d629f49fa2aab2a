package dev.weft.jmh.driver;

import org.HdrHistogram.Histogram;

import java.time.Duration;
import java.util.Locale;

/// How a scenario went. The CPU times are those of whole processes, and so include any background work.
///
/// @param latencies of the requests, in nanoseconds
record Measurement(
        Scenario scenario, Histogram latencies, long rows, Duration time, Duration serverCpu, Duration clientCpu) {
    String toJson() {
        double requests = latencies.getTotalCount();
        double seconds = time.toNanos() / 1e9;
        return String.format(
                Locale.ROOT,
                """
                {"scenario": "%s", "clients": %d, "requests_per_second": %.1f, "rows_per_second": %.0f, \
                "p50_ms": %.3f, "p99_ms": %.3f, "server_cpu_ms": %.4f, "client_cpu_ms": %.4f}""",
                scenario.name(),
                scenario.clients(),
                requests / seconds,
                rows / seconds,
                latencies.getValueAtPercentile(50) / 1e6,
                latencies.getValueAtPercentile(99) / 1e6,
                serverCpu.toNanos() / 1e6 / requests,
                clientCpu.toNanos() / 1e6 / requests);
    }
}
