package dev.weft.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.api.Client;
import dev.weft.server.http.Exchange;
import dev.weft.server.http.Refusal;
import dev.weft.server.output.Counts;

import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.net.HttpURLConnection;
import java.net.URLDecoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Files that wait to be imported. Each is alone in a temporary folder that only the server's account can enter and no
/// other statement can read, under an id that only its sender knows.
final class Uploads implements AutoCloseable {
    /// @param idle how long a file is kept after its last use
    record Limits(long bytes, int files, Duration idle) {
        static final Limits DEFAULT = new Limits(2L << 30, 8, Duration.ofHours(1));
    }

    private static final int LONGEST_NAME = 100;
    private static final String FOLDER = "weft-upload-";

    private static final class Upload {
        final Path file;
        int readers;
        @Nullable Future<?> expiry;

        Upload(Path file) {
            this.file = file;
        }
    }

    private final Path parent;
    private final Limits limits;
    private final Semaphore places;
    private final Map<String, Upload> byId = new HashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().name("upload-expiry").factory());

    Uploads(Path parent, Limits limits) {
        this.parent = parent;
        this.limits = limits;
        places = new Semaphore(limits.files);
    }

    Limits limits() {
        return limits;
    }

    /// Removes, once the start is over, what this account's servers left when they were killed.
    void removeLeftovers() {
        var _ = timer.schedule(() -> sweep(parent), 1, TimeUnit.SECONDS);
    }

    void receive(Exchange exchange, Client client) throws IOException {
        if (!client.mayWrite()) {
            throw new Refusal(HttpURLConnection.HTTP_FORBIDDEN, "Only a user who may write can import a file.");
        }
        String name = safeName(exchange.header("Weft-File-Name"));
        if (!places.tryAcquire()) {
            throw new Refusal(
                    HttpURLConnection.HTTP_UNAVAILABLE,
                    "The server already holds %s. Finish or close another import first."
                            .formatted(Counts.of(limits.files, "upload")));
        }
        String id = UUID.randomUUID().toString();
        Path file = null;
        exchange.allowTime();
        try {
            file = Files.createTempDirectory(parent, FOLDER + ProcessHandle.current().pid() + "-").resolve(name);
            try (OutputStream out = Files.newOutputStream(file)) {
                exchange.copyBody(
                        out, limits.bytes, "The file is too large for the console. Compress it, or use weft import.");
            }
        } catch (IOException | Refusal failure) {
            delete(file);
            throw failure instanceof Refusal refusal
                    ? refusal
                    : new Refusal(
                            HttpURLConnection.HTTP_INTERNAL_ERROR,
                            "The file could not be stored: " + failure.getMessage());
        }
        add(id, new Upload(file));
        Json.send(exchange, Map.of("id", id));
    }

    void discard(Exchange exchange) throws IOException {
        remove(Json.read(exchange).text("id"));
        Json.send(exchange, Map.of());
    }

    /// The file, which does not expire until it is released.
    synchronized Path acquire(String id) {
        Upload upload = byId.get(id);
        if (upload == null) {
            throw new Refusal(HttpURLConnection.HTTP_NOT_FOUND, "The server no longer has the file. Choose it again.");
        }
        upload.readers++;
        requireNonNull(upload.expiry).cancel(false);
        return upload.file;
    }

    synchronized void release(String id) {
        Upload upload = byId.get(id);
        if (upload != null && --upload.readers == 0) {
            add(id, upload);
        }
    }

    synchronized void remove(String id) {
        Upload upload = byId.remove(id);
        if (upload != null) {
            delete(upload.file);
        }
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        List.copyOf(byId.keySet()).forEach(this::remove);
    }

    static void sweep(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, FOLDER + "*")) {
            for (Path folder : folders) {
                if (isLeftover(folder)) {
                    PathUtils.deleteDirectory(folder);
                }
            }
        } catch (IOException failure) {
            warn(parent, failure);
        }
    }

    private static boolean isLeftover(Path folder) throws IOException {
        Matcher name = Pattern.compile(FOLDER + "(\\d{1,18})-\\d+").matcher(folder.getFileName().toString());
        PosixFileAttributes found = Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!name.matches()
                || !found.isDirectory()
                || !found.owner().getName().equals(System.getProperty("user.name"))) {
            return false;
        }
        // A later process may have the same id, as a container's always does.
        return ProcessHandle.of(Long.parseLong(name.group(1)))
                .flatMap(owner -> owner.info().startInstant())
                .map(found.lastModifiedTime().toInstant()::isBefore)
                .orElse(true);
    }

    private static void warn(Path upload, IOException failure) {
        System.getLogger(Uploads.class.getName()).log(Level.WARNING, "Cannot remove an upload at " + upload, failure);
    }

    private synchronized void add(String id, Upload upload) {
        byId.put(id, upload);
        upload.expiry = timer.schedule(() -> remove(id), limits.idle.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void delete(@Nullable Path file) {
        places.release();
        try {
            if (file != null) {
                Files.deleteIfExists(file);
                Files.delete(file.getParent());
            }
        } catch (IOException failure) {
            warn(requireNonNull(file), failure);
        }
    }

    /// Near enough to the user's own for messages, and a plain name in any file system and as an address.
    private static String safeName(@Nullable String encoded) {
        if (encoded == null || encoded.isEmpty()) {
            throw Json.malformed("Name the file in the header Weft-File-Name.");
        }
        try {
            String name = URLDecoder.decode(encoded, UTF_8);
            return name.substring(Math.max(0, name.length() - LONGEST_NAME)).replaceAll("^\\W|[^\\w. -]", "_");
        } catch (IllegalArgumentException _) {
            throw Json.malformed("The header Weft-File-Name is not percent-encoded.");
        }
    }
}
