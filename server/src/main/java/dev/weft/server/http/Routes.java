package dev.weft.server.http;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/// Which route answers each method and path. A path that ends in `/*` stands for every name in that folder. It is
/// filled before the server starts.
public final class Routes {
    private final Map<String, Map<String, Route>> byPath = new HashMap<>();

    /// For a route that changes nothing. It answers HEAD too.
    public Routes get(String path, Route route) {
        return add("GET", path, route).add("HEAD", path, route);
    }

    public Routes post(String path, Route route) {
        return add("POST", path, route);
    }

    private Routes add(String method, String path, Route route) {
        byPath.computeIfAbsent(path, _ -> new TreeMap<>()).put(method, route);
        return this;
    }

    void serve(Exchange exchange) throws IOException {
        String path = exchange.path();
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        Map<String, Route> byMethod = byPath.getOrDefault(path, byPath.get(folder + "*"));
        if (byMethod == null) {
            throw new Refusal(HttpURLConnection.HTTP_NOT_FOUND, "There is nothing at this path.");
        }
        Route route = byMethod.get(exchange.method());
        if (route == null) {
            String allowed = String.join(", ", byMethod.keySet());
            exchange.setHeader("Allow", allowed);
            throw new Refusal(HttpURLConnection.HTTP_BAD_METHOD, "This path takes only " + allowed + ".");
        }
        route.serve(exchange);
    }
}
