package dev.weft.cypher.pipeline;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cells;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.value.EntityRef;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Which partition the rows of a MERGE or a SET go to, so that all those that write one entity meet there.
///
/// A row that has its entity goes by the stripe of its id, so no two threads want one latch. A row that found nothing
/// to merge goes by a hash of what it would create.
final class Routing {
    /// A partition's new relationships are told apart in a table, which should fit the cache.
    private static final int RELATIONSHIPS_PER_PARTITION = 1 << 15;

    private static final int MOST_PARTITIONS = 256;

    /// Each thread spools for each partition, in a chunk at least.
    private static final int MOST_LOTS = 2048;

    private static final long ODD_MIXER = 0xD6E8FEB86659FD93L;

    final int count;

    /// The slots that go through the exchange.
    final int[] live;

    /// Relationships must be linked for the next round to find them, so they take long rounds.
    final boolean links;

    private final int targetSlot;
    private final int[] identity;

    /// `allowance` is how many bytes may be spooled.
    Routing(Op.Write op, long rows, int threads, long allowance) {
        Set<Variable> carried = new LinkedHashSet<>();
        if (op instanceof Op.Merge merge) {
            Variable element = merge.elements().getFirst().variable();
            carried.addAll(merge.live());
            carried.add(element);
            targetSlot = element.slot();
            identity = Assembler.slots(requireNonNull(merge.identity()));
            links = !merge.mergesNode();
        } else {
            Op.Update update = (Op.Update) op;
            carried.addAll(update.live());
            targetSlot = requireNonNull(update.mutations().target()).slot();
            identity = new int[0];
            links = false;
        }
        int lots = Math.clamp(allowance / MemoryAccountant.CHUNK_BYTES / 2, 1, MOST_LOTS);
        live = Assembler.slots(List.copyOf(carried));
        long wanted =
                links ? Math.max(threads, Math.min(rows / RELATIONSHIPS_PER_PARTITION, MOST_PARTITIONS)) : threads;
        count = Math.clamp(wanted, 1, Math.max(1, lots / threads));
    }

    /// Fills `partitions`, from `at` on. `hashes` is scratch.
    void assign(Batch rows, long[] hashes, int[] partitions, int at) {
        Column targets = rows.column(targetSlot);
        int size = rows.size();
        if (targets.hasNulls()) {
            Arrays.fill(hashes, 0, size, 0);
            for (int slot : identity) {
                addHashes(rows.column(slot), hashes, size);
            }
        }
        for (int row = 0; row < size; row++) {
            partitions[at + row] =
                    targets.isNull(row)
                            ? partitionOf(hashes[row], count)
                            : RecordTable.stripeOf(idOf(targets, row)) * count / RecordTable.STRIPES;
        }
    }

    /// Mixes the hash again. Otherwise a partition's keys would all fall into one corner of the table that tells them
    /// apart.
    static int partitionOf(long hash, int count) {
        return (int) Math.unsignedMultiplyHigh((hash ^ (hash >>> Integer.SIZE)) * ODD_MIXER, count);
    }

    /// A sum, since a relationship may be merged either way round.
    private static void addHashes(Column values, long[] hashes, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] += Cells.hash(values, row);
        }
    }

    private static int idOf(Column targets, int row) {
        if (targets.kind() != ColumnKind.OBJECT) {
            return Pair.low(targets.words()[row]);
        }
        return targets.get(row) instanceof EntityRef entity ? entity.id() : 0;
    }
}
