package dev.weft.server.console;

import dev.weft.api.Client;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;
import dev.weft.server.http.Exchange;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/// Work that may take long, answered in lines of JSON:
///
/// ```
/// {"id": "…"}                      what cancels it
/// {"progress": …} or {}            ten times a second
/// {"result": …} or {"failure": …}
/// ```
///
/// A server learns that its client has gone only by writing to it, so a line that can't be sent stops the work.
final class Jobs {
    private static final long BEAT_MILLIS = 100;
    private static final int LONGEST_MESSAGE = 10_000;

    interface Work {
        Object run();

        /// Asked from another thread.
        default @Nullable Object progress() {
            return null;
        }
    }

    /// @param offset of the fault in the statement
    private record Failure(String code, String message, @Nullable Integer offset) {}

    /// By ids that only their own clients know.
    private final Map<String, Cancellation> running = new ConcurrentHashMap<>();

    /// `prepare` gets the options for the work's transactions. It may still refuse the request.
    void run(Exchange exchange, Client client, Function<TransactionOptions, Work> prepare) throws IOException {
        var cancellation = new Cancellation();
        Work work = prepare.apply(new TransactionOptions(false, true, cancellation).withClient(client));
        String id = UUID.randomUUID().toString();
        running.put(id, cancellation);
        exchange.allowTime();
        try {
            OutputStream out = exchange.stream(HttpURLConnection.HTTP_OK, "application/x-ndjson");
            send(out, Map.of("id", id));
            var done = new CountDownLatch(1);
            Object outcome;
            try (ExecutorService heart = Executors.newVirtualThreadPerTaskExecutor()) {
                heart.execute(() -> beat(out, work, done, cancellation));
                try {
                    outcome = outcomeOf(work);
                } finally {
                    done.countDown();
                }
            }
            send(out, outcome);
        } finally {
            running.remove(id);
        }
    }

    void cancel(Exchange exchange) throws IOException {
        Cancellation cancellation = running.get(Json.read(exchange).text("id"));
        if (cancellation != null) {
            cancellation.cancel();
        }
        Json.send(exchange, Map.of());
    }

    private static Object outcomeOf(Work work) {
        try {
            return Map.of("result", work.run());
        } catch (WeftException failure) {
            Integer offset = failure.position() == null ? null : failure.position().offset();
            String message = Cell.shorten(String.valueOf(failure.getMessage()), LONGEST_MESSAGE);
            return Map.of("failure", new Failure(failure.code().neo4jCode(), message, offset));
        }
    }

    private static void beat(OutputStream out, Work work, CountDownLatch done, Cancellation cancellation) {
        try {
            while (!done.await(BEAT_MILLIS, TimeUnit.MILLISECONDS)) {
                send(out, Collections.singletonMap("progress", work.progress()));
            }
        } catch (IOException | InterruptedException _) {
            cancellation.cancel();
        }
    }

    private static void send(OutputStream out, Object line) throws IOException {
        out.write(Json.line(line));
        out.flush();
    }
}
