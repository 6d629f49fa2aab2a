package dev.weft.server.console;

import dev.weft.api.Client;
import dev.weft.api.Database;
import dev.weft.api.Product;
import dev.weft.api.Settings;
import dev.weft.cypher.syntax.Scripts;
import dev.weft.cypher.syntax.Secrets;
import dev.weft.server.http.Exchange;
import dev.weft.server.http.Route;
import dev.weft.server.http.Routes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/// The web console of one database. Close it after the server, to remove the uploads that are left.
public final class Console implements AutoCloseable {
    /// A request from a client that has logged in.
    private interface Call {
        void serve(Exchange exchange, Client client) throws IOException;
    }

    private final Database database;
    private final Sessions sessions;
    private final Jobs jobs = new Jobs();
    private final Uploads uploads;
    private final Imports imports;

    /// `settings` say how many threads an import may read a file with.
    public Console(Database database, Settings settings) {
        this(database, settings, new Uploads(Path.of(System.getProperty("java.io.tmpdir")), Uploads.Limits.DEFAULT));
        uploads.removeLeftovers();
    }

    Console(Database database, Settings settings, Uploads uploads) {
        this.database = database;
        this.uploads = uploads;
        sessions = new Sessions(database.users());
        imports = new Imports(database, settings, uploads, jobs);
    }

    public Routes addTo(Routes routes) {
        return routes.get("/", Assets::servePage)
                .get("/assets/*", Assets::serve)
                .post("/api/login", sessions::logIn)
                .post("/api/logout", sessions::logOut)
                .post("/api/session", loggedIn(this::describeSession))
                .post("/api/split", loggedIn((exchange, _) -> split(exchange)))
                .post("/api/blank", loggedIn((exchange, _) -> blank(exchange)))
                .post("/api/query", loggedIn(this::query))
                .post("/api/cancel", loggedIn((exchange, _) -> jobs.cancel(exchange)))
                .post("/api/schema", loggedIn(this::schema))
                .post("/api/status", loggedIn(this::status))
                .post("/api/upload", loggedIn(uploads::receive))
                .post("/api/discard", loggedIn((exchange, _) -> uploads.discard(exchange)))
                .post("/api/sample", loggedIn(imports::sample))
                .post("/api/preview", loggedIn(imports::preview))
                .post("/api/import", loggedIn(imports::run));
    }

    @Override
    public void close() {
        uploads.close();
    }

    private Route loggedIn(Call call) {
        return exchange -> call.serve(exchange, sessions.clientOf(exchange));
    }

    private void describeSession(Exchange exchange, Client client) throws IOException {
        Json.send(
                exchange,
                Map.of(
                        "version", Product.VERSION,
                        "user", client.userName(),
                        "mayWrite", client.mayWrite(),
                        "mustChangePassword", client.mustChangePassword(),
                        "uploadLimit", uploads.limits().bytes()));
    }

    private static void split(Exchange exchange) throws IOException {
        Json.send(exchange, Scripts.pieces(Json.read(exchange).text("script")));
    }

    private static void blank(Exchange exchange) throws IOException {
        Json.send(exchange, Secrets.forHistory(Json.read(exchange).text("script")));
    }

    private void query(Exchange exchange, Client client) throws IOException {
        Json request = Json.read(exchange);
        String statement = request.text("statement");
        Map<String, String> parameters = request.textsByName("parameters");
        jobs.run(exchange, client, options -> () -> Answer.of(database, statement, parameters, options));
    }

    private void schema(Exchange exchange, Client client) throws IOException {
        jobs.run(exchange, client, options -> () -> Schema.of(database, options));
    }

    private void status(Exchange exchange, Client client) throws IOException {
        Json.send(exchange, Overview.of(database, client));
    }
}
