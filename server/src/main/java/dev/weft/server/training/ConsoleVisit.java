package dev.weft.server.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;

/// The requests of a page that has just been opened. They also put the HTTP server's classes in the cache, so that
/// loading them takes no core from Bolt's first client.
public final class ConsoleVisit {
    private static final String BODY = "{\"statement\": \"MATCH path = ()-->() RETURN path LIMIT 5\"}";

    private ConsoleVisit() {}

    public static void run(URI console) throws IOException {
        for (String name : List.of("session", "status", "schema", "query")) {
            URLConnection request = console.resolve("api/" + name).toURL().openConnection(Proxy.NO_PROXY);
            request.setDoOutput(true);
            request.setRequestProperty("Content-Type", "application/json");
            request.getOutputStream().write(BODY.getBytes(UTF_8));
            try (InputStream answer = request.getInputStream()) {
                answer.transferTo(OutputStream.nullOutputStream());
            }
        }
    }
}
