package dev.weft.server.console;

import dev.weft.server.http.Exchange;
import dev.weft.server.http.Refusal;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Properties;

/// The page's files: its own, and the few of the WebJars that it uses. The standalone jar keeps no others of those, so
/// a file that is added here is added to the module's `pom.xml` too.
final class Assets {
    private record Library(String group, String name) {
        String resource(String file) throws IOException {
            var facts = new Properties();
            try (InputStream in = open("/META-INF/maven/%s/%s/pom.properties".formatted(group, name))) {
                facts.load(in);
            }
            return "/META-INF/resources/webjars/%s/%s/%s".formatted(name, facts.getProperty("version"), file);
        }
    }

    private static final Library CODEMIRROR = new Library("org.webjars", "codemirror");
    private static final Library CYTOSCAPE = new Library("org.webjars.npm", "cytoscape");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private Assets() {}

    static void servePage(Exchange exchange) throws IOException {
        send(exchange, "index.html");
    }

    static void serve(Exchange exchange) throws IOException {
        String name = exchange.path().substring(exchange.path().lastIndexOf('/') + 1);
        if (!name.matches("[a-z-]+\\.(js|css|svg)")) {
            throw missing();
        }
        send(
                exchange,
                switch (name) {
                    case "codemirror.js", "codemirror.css" -> CODEMIRROR.resource("lib/" + name);
                    case "codemirror-simple.js" -> CODEMIRROR.resource("addon/mode/simple.js");
                    case "codemirror-matchbrackets.js" -> CODEMIRROR.resource("addon/edit/matchbrackets.js");
                    case "codemirror-placeholder.js" -> CODEMIRROR.resource("addon/display/placeholder.js");
                    case "cytoscape.js" -> CYTOSCAPE.resource("dist/cytoscape.esm.min.mjs");
                    default -> name;
                });
    }

    private static void send(Exchange exchange, String resource) throws IOException {
        String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1).replace("mjs", "js"));
        try (InputStream in = open(resource)) {
            exchange.send(HttpURLConnection.HTTP_OK, type + "; charset=utf-8", in.readAllBytes());
        }
    }

    private static InputStream open(String resource) {
        InputStream in = Assets.class.getResourceAsStream(resource);
        if (in == null) {
            throw missing();
        }
        return in;
    }

    private static Refusal missing() {
        return new Refusal(HttpURLConnection.HTTP_NOT_FOUND, "The console has no such file.");
    }
}
