package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.index.IndexSeek;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Races real threads. What is asserted holds however they interleave.
final class ConcurrencyTest {
    private static final int THREADS = 4;
    private static final int RING_NODES = 250;

    private final Fixture store = new Fixture();

    @AfterEach
    void close() {
        store.assertNoLeak();
        store.close();
    }

    @Test
    void transfersKeepTheTotalInEverySnapshot() {
        store.createIndex("Account", false, "balance");
        List<NodeRef> accounts =
                store.get(
                        transaction ->
                                store.createNodes(
                                        transaction,
                                        "Account",
                                        Fixture.rows(6, _ -> Map.of("balance", 100L, "owner", "somebody"))));
        race(
                1500,
                (_, random) -> {
                    if (random.nextInt(3) == 0) {
                        store.run(transaction -> audit(transaction.latest(), accounts));
                    } else {
                        retry(
                                transaction -> {
                                    long amount = random.nextInt(5);
                                    deposit(transaction, accounts.get(random.nextInt(accounts.size())), -amount);
                                    deposit(transaction, accounts.get(random.nextInt(accounts.size())), amount);
                                });
                    }
                });
        store.run(transaction -> audit(transaction.latest(), accounts));
    }

    @Test
    void addersToOneNodeNeverConflict() {
        NodeRef hub = store.get(transaction -> store.createNode(transaction, "Hub", Map.of()));
        race(
                300,
                (_, _) ->
                        store.run(
                                transaction ->
                                        store.connect(transaction, hub, store.createNode(transaction, "A", Map.of()))));
        store.run(
                transaction ->
                        assertThat(Fixture.expand(transaction.latest(), Direction.OUTGOING, List.of(hub)))
                                .hasSize(THREADS * 300));
    }

    @Test
    void aHubIsCountedRightWhileOthersChangeIt() {
        NodeRef hub = store.get(transaction -> store.createNode(transaction, "Hub", Map.of()));
        NodeRef leaf = store.get(transaction -> store.createNode(transaction, "Leaf", Map.of()));
        store.run(
                transaction ->
                        store.connect(
                                transaction,
                                "R",
                                Collections.nCopies(600, hub),
                                Collections.nCopies(600, leaf),
                                Fixture.blank(600)));
        race(
                60,
                (_, random) ->
                        retry(
                                transaction -> {
                                    List<RelationshipRef> seen =
                                            HubTest.check(transaction.latest(), hub, random.nextInt(600));
                                    Fixture.writer(transaction).delete(Column.of(seen.get(random.nextInt(20))));
                                    store.connect(transaction, hub, leaf);
                                    transaction.link();
                                    assertThat(HubTest.check(transaction.latest(), hub, 500)).hasSize(600);
                                }));
    }

    @Test
    void deletersAndAddersLeaveNothingDangling() {
        race(
                1200,
                (_, random) ->
                        retry(
                                transaction -> {
                                    List<NodeRef> nodes = Fixture.scan(transaction.latest(), "A");
                                    assertThat(
                                                    Fixture.expand(transaction.latest(), Direction.OUTGOING, nodes)
                                                            .stream()
                                                            .map(Fixture.Hop::relationship))
                                            .containsExactlyInAnyOrderElementsOf(
                                                    Fixture.expand(transaction.latest(), Direction.INCOMING, nodes)
                                                            .stream()
                                                            .map(Fixture.Hop::relationship)
                                                            .toList());
                                    if (nodes.size() < 5) {
                                        store.createNode(transaction, "A", Map.of());
                                    } else if (random.nextInt(4) == 0) {
                                        Fixture.detachAndDelete(transaction, List.of(nodes.get(random.nextInt(5))));
                                    } else {
                                        store.connect(
                                                transaction,
                                                nodes.get(random.nextInt(5)),
                                                nodes.get(random.nextInt(5)));
                                    }
                                }));
    }

    @Test
    void eachUniqueKeyHasOneWinner() {
        store.createIndex("A", true, "key");
        race(
                300,
                (round, _) ->
                        retry(
                                transaction -> {
                                    if (Fixture.seek(
                                                    transaction.latest().newSeek("A", List.of("key")),
                                                    Column.of((long) round))
                                            .isEmpty()) {
                                        store.createNode(transaction, "A", Map.of("key", (long) round));
                                    }
                                }));
        store.run(transaction -> assertThat(Fixture.scan(transaction.latest(), "A")).hasSize(300));
    }

    @Test
    void threadsOfOneTransactionCreateAndLinkTogether() {
        store.createIndex("A", true, "key");
        GraphTransaction transaction = store.beginWriting();
        List<NodeRef> nodes = Collections.synchronizedList(new ArrayList<>());
        AtomicLong keys = new AtomicLong();
        race(
                5,
                (_, _) ->
                        nodes.addAll(
                                store.createNodes(
                                        transaction,
                                        "A",
                                        Fixture.rows(500, _ -> Map.of("key", keys.incrementAndGet())))));
        transaction.nextCommand();
        Set<RelationshipRef> created = ConcurrentHashMap.newKeySet();
        race(
                9,
                (round, random) -> {
                    Supplier<List<NodeRef>> ends =
                            () -> random.ints(1000, 0, nodes.size()).mapToObj(nodes::get).toList();
                    created.addAll(
                            store.connect(
                                    transaction,
                                    round % 2 == 0 ? "R" : "S",
                                    ends.get(),
                                    ends.get(),
                                    Fixture.blank(1000)));
                });
        transaction.commit();
        store.run(
                reader -> {
                    assertThat(Fixture.scan(reader.latest(), "A")).hasSize(THREADS * 5 * 500);
                    for (Direction direction : List.of(Direction.OUTGOING, Direction.INCOMING)) {
                        List<Fixture.Hop> hops = Fixture.expand(reader.latest(), direction, nodes);
                        assertThat(hops).hasSize(THREADS * 9 * 1000);
                        assertThat(hops.stream().map(Fixture.Hop::relationship).collect(Collectors.toSet()))
                                .isEqualTo(created);
                    }
                });
    }

    @Test
    void bulkLoadsComeAndGoWholeWhileTheSchemaChanges() {
        race(
                100,
                (_, random) -> {
                    switch (random.nextInt(6)) {
                        case 0 -> retry(transaction -> loadRing(transaction, random.nextLong()));
                        case 1 -> {
                            GraphTransaction transaction = store.begin();
                            loadRing(transaction, random.nextLong());
                            transaction.rollBack();
                        }
                        case 2 ->
                                retry(
                                        transaction ->
                                                Fixture.detachAndDelete(
                                                        transaction, Fixture.scan(transaction.latest(), "Ring")));
                        case 3 ->
                                store.run(
                                        transaction ->
                                                Fixture.toggleIndex(
                                                        transaction,
                                                        new Subject(EntityKind.NODE, "Ring", List.of("ring")),
                                                        () -> true));
                        default -> store.run(transaction -> auditRings(transaction.latest()));
                    }
                });
    }

    private void loadRing(GraphTransaction transaction, long number) {
        List<Map<String, Object>> rows = Collections.nCopies(RING_NODES, Map.of("ring", number, "name", "n" + number));
        List<NodeRef> nodes = store.createNodes(transaction, "Ring", rows);
        List<NodeRef> next = new ArrayList<>(nodes);
        Collections.rotate(next, 1);
        store.connect(transaction, "R", nodes, next, rows);
        transaction.link();
    }

    private static void auditRings(GraphView view) {
        List<NodeRef> nodes = Fixture.scan(view, null);
        assertThat(nodes.size() % RING_NODES).isZero();
        assertThat(Fixture.expand(view, Direction.BOTH, nodes)).hasSize(2 * nodes.size());
        Column numbers = new Column();
        view.newReader().readProperty(Fixture.column(nodes), "ring", numbers);
        Column distinct = Fixture.column(Fixture.values(numbers, Long.class).stream().distinct().toList());
        assertThat(Fixture.seek(view.newSeek("Ring", List.of("ring")), distinct)).hasSameSizeAs(nodes);
    }

    private void deposit(GraphTransaction transaction, NodeRef account, long amount) {
        store.set(transaction, account, Map.of("balance", balance(transaction.latest(), account) + amount));
        transaction.nextCommand();
    }

    private static void audit(GraphView view, List<NodeRef> accounts) {
        IndexSeek seek = view.newSeek("Account", List.of("balance"));
        assertThat(accounts.stream().mapToLong(account -> balance(view, account)).sum()).isEqualTo(600);
        long wanted = balance(view, accounts.getFirst());
        assertThat(Fixture.seek(seek, Column.of(wanted)))
                .map(Fixture.Hit::node)
                .isEqualTo(accounts.stream().filter(account -> balance(view, account) == wanted).toList());
    }

    private static long balance(GraphView view, NodeRef account) {
        return (Long) requireNonNull(view.newReader().property(account, "balance"));
    }

    private void retry(Consumer<GraphTransaction> work) {
        while (true) {
            try {
                store.run(work);
                return;
            } catch (WeftException failure) {
                assertThat(failure.code()).as(failure.getMessage()).isEqualTo(ErrorCode.WRITE_CONFLICT);
                LockSupport.parkNanos(1);
            }
        }
    }

    /// Gives `work` the number of the round, and its thread's own random numbers.
    private static void race(int rounds, BiConsumer<Integer, SplittableRandom> work) {
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            IntStream.range(0, THREADS)
                    .mapToObj(SplittableRandom::new)
                    .map(
                            random ->
                                    CompletableFuture.runAsync(
                                            () ->
                                                    IntStream.range(0, rounds)
                                                            .forEach(round -> work.accept(round, random)),
                                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }
}
