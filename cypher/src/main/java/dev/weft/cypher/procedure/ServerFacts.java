package dev.weft.cypher.procedure;

import dev.weft.api.Product;
import dev.weft.api.Settings;
import dev.weft.api.Users;
import dev.weft.cypher.security.Access;
import dev.weft.cypher.security.Right;
import dev.weft.engine.log.Identity;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/// What a database tells tools about itself.
///
/// @param startMillis when it was opened
public record ServerFacts(Identity identity, long startMillis, Settings settings, Users users) {
    /// A setting, under Neo4j's name where Neo4j has one with the same meaning.
    public record Setting(String name, String value, String description) {}

    /// In the order of their names. What names the server's files and neighbours is only for administrators.
    public List<Setting> settingsFor(Access viewer) {
        List<Setting> all = new ArrayList<>(clientSettings());
        all.add(
                new Setting(
                        "weft.memory.limit",
                        Long.toString(settings.memoryLimit()),
                        "The bytes that the graph, its indexes and running statements may take."));
        all.add(
                new Setting(
                        "weft.threads", Integer.toString(settings.threads()), "How many cores one statement may use."));
        if (viewer.has(Right.ADMINISTER)) {
            all.add(
                    new Setting(
                            "server.directories.import",
                            settings.importDirectory().toAbsolutePath().toString(),
                            "The only folder whose files LOAD CSV may read."));
            all.add(
                    new Setting(
                            "weft.load.allowed_hosts",
                            String.join(",", new TreeSet<>(settings.allowedHosts())),
                            "The only hosts whose URLs LOAD CSV may read."));
        }
        all.sort(Comparator.comparing(Setting::name));
        return all;
    }

    /// Those by which a client decides how to behave.
    public List<Setting> clientSettings() {
        return List.of(
                new Setting("client.allow_telemetry", "false", "Whether clients may report their use to their makers."),
                new Setting(
                        "dbms.security.auth_enabled",
                        Boolean.toString(users.isPasswordRequired()),
                        "Whether clients must log in."),
                new Setting("initial.dbms.default_database", Product.DATABASE, "The name of the one database."));
    }
}
