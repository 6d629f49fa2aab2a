package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.file.LocalDisk;
import dev.weft.engine.log.Backup;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/// Opens files that an earlier build wrote, with every type of value, every encoding, and every kind of frame and of
/// rule.
final class StoredFormatTest {
    private static final Path FIXTURE = Path.of(System.getProperty("weft.test.data"), "storage", "version-1");

    private static final List<Object> VALUES =
            List.of(
                    true,
                    -7L,
                    Long.MAX_VALUE,
                    1.5,
                    "",
                    "text é 🧵",
                    new byte[] {0, -1},
                    LocalDate.of(1977, 8, 20),
                    LocalTime.of(14, 29, 0, 1),
                    OffsetTime.of(14, 29, 0, 0, ZoneOffset.ofHours(-4)),
                    LocalDateTime.of(1989, 8, 25, 3, 56),
                    LocalDateTime.of(1989, 8, 25, 3, 56, 0, 5),
                    ZonedDateTime.of(2004, 7, 1, 2, 48, 0, 0, ZoneId.of("Europe/Paris")),
                    new CypherDuration(1, 2, 3, 4),
                    new Point(9157, 1, 2, 3),
                    List.of(),
                    List.of(1L, 2L),
                    List.of(0.5, 0.1),
                    List.of(0.5, 0.25),
                    List.of("a", "b"),
                    "large ".repeat(400));

    @TempDir Path scratch;

    @Test
    void theFixtureHoldsWhatItWasWrittenWith() {
        Backup.copy(new LocalDisk(FIXTURE), new LocalDisk(scratch));
        try (Fixture stored = new Fixture(new LocalDisk(scratch));
                Fixture expected = new Fixture()) {
            write(expected, () -> {});
            assertThat(describe(stored)).containsExactlyElementsOf(describe(expected));
        }
    }

    /// It leaves its files in the build's folder, which is where the fixture of a new version comes from.
    @Test
    void theSameGraphSurvivesInNewFiles() throws IOException {
        Path copy = Files.createDirectories(Path.of("target", "stored-format"));
        for (String name : new LocalDisk(copy).list()) {
            Files.delete(copy.resolve(name));
        }
        List<String> expected;
        try (Fixture store = new Fixture(new LocalDisk(scratch))) {
            write(store, () -> store.graph.createSnapshot(new Cancellation()));
            expected = describe(store);
            Backup.copy(new LocalDisk(scratch), new LocalDisk(copy));
        }
        try (Fixture store = new Fixture(new LocalDisk(scratch))) {
            assertThat(describe(store)).containsExactlyElementsOf(expected);
        }
    }

    private static void write(Fixture store, Runnable halfway) {
        Subject holds = new Subject(EntityKind.RELATIONSHIP, "HOLDS", List.of("value"));
        Subject named = new Subject(EntityKind.NODE, "Value", List.of("name"));
        store.createIndex("Value", true, "name");
        createEverything(store, "early");
        store.define(new Rule(RuleKind.EXISTENCE, holds));
        halfway.run();
        store.createIndex("Bulk", false, "word", "number");
        store.define(new Rule(RuleKind.TEXT, named));
        store.define(new Rule(RuleKind.POINT, holds));
        store.define(new Rule(RuleKind.PROPERTY_TYPE, named, "STRING"));
        store.define(new Rule(RuleKind.KEY, new Subject(EntityKind.NODE, "Unused", List.of("a", "b"))));
        createEverything(store, "late");
        store.run(
                transaction -> {
                    List<NodeRef> nodes = Fixture.scan(transaction.latest(), "Doomed");
                    NodeRef kept =
                            store.createNode(transaction, "Value", Map.of("name", "kept", "text", VALUES.getLast()));
                    RelationshipRef loop = store.connect(transaction, kept, kept);
                    transaction.nextCommand();
                    store.set(transaction, kept, Map.of("changed", true));
                    store.set(transaction, loop, Map.of("changed", "too"));
                    Fixture.writer(transaction)
                            .setLabel(Column.of(kept), store.graph.tokens.labels().intern("Second"), true);
                    Fixture.detachAndDelete(transaction, nodes);
                });
    }

    private static void createEverything(Fixture store, String prefix) {
        store.run(
                transaction -> {
                    NodeRef doomed = store.createNode(transaction, "Doomed", Map.of());
                    Map<String, Object> all = new HashMap<>(Map.of("name", prefix));
                    VALUES.forEach(value -> all.put("key" + all.size(), value));
                    NodeRef hub = store.createNode(transaction, "Value", all);
                    store.connect(transaction, hub, doomed);
                    for (int i = 0; i < VALUES.size(); i++) {
                        NodeRef node = store.createNode(transaction, "Value", Map.of("name", prefix + i));
                        store.connect(
                                transaction,
                                "HOLDS",
                                List.of(hub),
                                List.of(node),
                                List.of(Map.of("value", VALUES.get(i))));
                    }
                    // A dictionary, text of one length and absent fields; then rows so sparse that they list their
                    // keys.
                    store.createNodes(
                            transaction,
                            "Bulk",
                            Fixture.rows(
                                    40,
                                    row ->
                                            row % 5 == 0
                                                    ? Map.of("word", prefix + row % 3, "hash", prefix + (100 + row))
                                                    : Map.of(
                                                            "word",
                                                            prefix + row % 3,
                                                            "hash",
                                                            prefix + (100 + row),
                                                            "number",
                                                            (long) row)));
                    store.createNodes(
                            transaction,
                            "Sparse",
                            Fixture.rows(40, row -> Map.of("sparse" + row, VALUES.get(row % VALUES.size()))));
                });
    }

    /// Leaves out the ids, which are not promised to be given out in the same way for ever.
    private static List<String> describe(Fixture store) {
        Contents contents = Contents.of(store);
        Function<EntityRef, String> text =
                entity -> {
                    Model.Entity found = requireNonNull(contents.entities().get(entity));
                    return new TreeSet<>(found.labels()) + ValueText.literal(new TreeMap<>(found.properties()));
                };
        List<String> lines = new ArrayList<>();
        contents.indexes().forEach(index -> lines.add(index.toString()));
        for (EntityRef entity : contents.entities().keySet()) {
            lines.add(
                    entity instanceof RelationshipRef relationship
                            ? String.join(
                                    " ",
                                    text.apply(new NodeRef(relationship.start())),
                                    store.graph.tokens.types().name(relationship.type()),
                                    text.apply(entity),
                                    text.apply(new NodeRef(relationship.end())))
                            : text.apply(entity));
        }
        Collections.sort(lines);
        return lines;
    }
}
