package dev.weft.jmh.driver;

import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/// Runs a scenario's clients, each on a thread and a session of its own.
final class Clients {
    private static final int SIGNIFICANT_DIGITS = 3;

    private final Driver driver;
    private final ProcessHandle server;
    private final SplittableRandom seeds = new SplittableRandom(1);

    Clients(Driver driver, ProcessHandle server) {
        this.driver = driver;
        this.server = server;
    }

    /// Each client sends at least one request, and finishes the one that it has begun when the time is up.
    Measurement run(Scenario scenario, Duration time) throws InterruptedException {
        Histogram latencies = new ConcurrentHistogram(SIGNIFICANT_DIGITS);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Duration serverCpu = cpu(server);
            Duration clientCpu = cpu(ProcessHandle.current());
            long start = System.nanoTime();
            long end = start + time.toNanos();
            Scenario.Request other = scenario.background();
            Future<Long> background =
                    other == null ? null : threads.submit(client(other, end, new Histogram(SIGNIFICANT_DIGITS)));
            long rows = 0;
            for (Future<Long> client :
                    threads.invokeAll(
                            Stream.generate(() -> client(scenario.request(), end, latencies))
                                    .limit(scenario.clients())
                                    .toList())) {
                rows += client.get();
            }
            var measurement =
                    new Measurement(
                            scenario,
                            latencies,
                            rows,
                            Duration.ofNanos(System.nanoTime() - start),
                            cpu(server).minus(serverCpu),
                            cpu(ProcessHandle.current()).minus(clientCpu));
            if (background != null) {
                background.get();
            }
            return measurement;
        } catch (ExecutionException failure) {
            throw new IllegalStateException("A client of " + scenario.name() + " failed.", failure.getCause());
        }
    }

    private Callable<Long> client(Scenario.Request request, long end, Histogram latencies) {
        SplittableRandom random = seeds.split();
        return () -> {
            try (Session session = driver.session()) {
                long rows = 0;
                long now = System.nanoTime();
                do {
                    long sentAt = now;
                    rows += request.send(session, random);
                    now = System.nanoTime();
                    latencies.recordValue(now - sentAt);
                } while (now - end < 0);
                return rows;
            }
        };
    }

    private static Duration cpu(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow();
    }
}
