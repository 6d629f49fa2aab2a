package dev.weft.importer.source;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.rows.RefilledStream;

import org.jspecify.annotations.Nullable;

import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// The body of a URL, fetched no faster than it is read. Only this class knows the HTTP client, which is thus loaded
/// only when it is needed.
///
/// It fails with a [WeftException], and keeps doing so. A gzip reader would take an [IOException] between two members
/// for the end of the file.
final class Download extends RefilledStream {
    private static final int MOST_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final String CUT_SHORT = "the download was cut short";
    private static final long CANCELLATION_CHECK_MILLIS = 50;

    private final WebAddress asked;
    private final Duration patience;
    private final Cancellation cancellation;
    private final HttpClient client =
            HttpClient.newBuilder()
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .version(HttpClient.Version.HTTP_1_1)
                    .build();
    private final Body body = new Body();
    private Iterator<ByteBuffer> pieces = Collections.emptyIterator();

    private @Nullable WeftException failure;

    /// `patience` is how long the host may keep silent.
    Download(WebAddress asked, Duration patience, Cancellation cancellation) {
        this.asked = asked;
        this.patience = patience;
        this.cancellation = cancellation;
    }

    /// Follows redirects, among the allowed hosts, to the body.
    void start(Set<String> allowedHosts) {
        WebAddress url = asked;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            var response =
                    await(
                            client.sendAsync(request(url), HttpResponse.BodyHandlers.ofPublisher()),
                            "the request failed");
            if (response.statusCode() == HttpURLConnection.HTTP_OK) {
                response.body().subscribe(body);
                return;
            }
            url = redirect(url, response);
            url.requireAllowed(allowedHosts, asked);
        }
        throw asked.failure("it redirects more than %s times.".formatted(MOST_REDIRECTS));
    }

    @Override
    public void close() {
        client.shutdownNow();
    }

    private HttpRequest request(WebAddress url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url.target()).header("User-Agent", "Weft");
        String authorization = asked.authorizationFor(url);
        return (authorization == null ? request : request.header("Authorization", authorization)).build();
    }

    private WebAddress redirect(WebAddress from, HttpResponse<?> response) {
        if (!REDIRECTS.contains(response.statusCode())) {
            throw asked.failure("the server answered with the status %s.".formatted(response.statusCode()));
        }
        WebAddress to = response.headers().firstValue("Location").map(from::redirect).orElse(null);
        if (to == null) {
            throw asked.failure("it redirects to something that is not an http:// or https:// URL.");
        }
        if (from.isSecure() && !to.isSecure()) {
            throw asked.failure("it redirects from https to http. Give the http URL if you trust it.");
        }
        return to;
    }

    @Override
    protected @Nullable ByteBuffer next() {
        if (failure != null) {
            throw failure;
        }
        try {
            if (!pieces.hasNext()) {
                pieces = await(body.next(await(body.subscription, CUT_SHORT)), CUT_SHORT).iterator();
            }
            return pieces.hasNext() ? pieces.next() : null;
        } catch (WeftException e) {
            failure = e;
            throw e;
        }
    }

    private <T> T await(Future<T> future, String problem) {
        for (long since = System.nanoTime(); System.nanoTime() - since < patience.toNanos(); ) {
            cancellation.check();
            try {
                return future.get(CANCELLATION_CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                // It is time to check the cancellation again.
            } catch (ExecutionException e) {
                throw asked.failure(
                        e.getCause() instanceof ConnectException
                                ? "no connection could be made. Check the host's name and port."
                                : "%s (%s).".formatted(problem, e.getCause()));
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw TextFile.interrupted(asked.toString());
            }
        }
        throw asked.failure("the server sent nothing for %s seconds.".formatted(patience.toSeconds()));
    }

    /// Asks the client for one delivery at a time.
    private static final class Body implements Flow.Subscriber<List<ByteBuffer>> {
        final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
        private volatile CompletableFuture<List<ByteBuffer>> wanted = new CompletableFuture<>();
        private volatile boolean ended;
        private volatile @Nullable Throwable fault;

        /// The next buffers, or none at the end.
        Future<List<ByteBuffer>> next(Flow.Subscription source) {
            CompletableFuture<List<ByteBuffer>> delivery = new CompletableFuture<>();
            wanted = delivery;
            if (ended) {
                onComplete();
            } else {
                source.request(1);
            }
            return delivery;
        }

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription.complete(given);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            wanted.complete(buffers.isEmpty() ? List.of(ByteBuffer.allocate(0)) : buffers);
        }

        @Override
        public void onError(Throwable thrown) {
            fault = thrown;
            onComplete();
        }

        @Override
        public void onComplete() {
            ended = true;
            Throwable thrown = fault;
            if (thrown == null) {
                wanted.complete(List.of());
            } else {
                wanted.completeExceptionally(thrown);
            }
        }
    }
}
