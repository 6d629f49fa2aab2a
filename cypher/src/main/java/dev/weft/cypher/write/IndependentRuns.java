package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Mutations;

import java.util.List;

/// Splits a batch into runs in which no row reads or writes an entity that another one writes.
final class IndependentRuns {
    private final List<Variable> targets;
    private final List<Variable> sources;
    private final RecentIds written = new RecentIds();
    private final RecentIds read = new RecentIds();

    IndependentRuns(Mutations.Contacts contacts) {
        this.targets = contacts.targets();
        this.sources = contacts.sources();
    }

    /// The row after the run that starts at `from`.
    int end(Batch rows, int from) {
        written.start(rows.size() * targets.size());
        read.start(rows.size() * sources.size());
        int row = from;
        do {
            addAll(targets, rows, row, written);
            addAll(sources, rows, row, read);
            row++;
        } while (row < rows.size()
                && !hasAny(targets, rows, row, written)
                && !hasAny(targets, rows, row, read)
                && !hasAny(sources, rows, row, written));
        return row;
    }

    private static void addAll(List<Variable> variables, Batch rows, int row, RecentIds ids) {
        for (int i = 0; i < variables.size(); i++) {
            long entity = RecentIds.of(rows.column(variables.get(i).slot()), row);
            if (entity != RecentIds.NO_ENTITY) {
                ids.add((int) entity);
            }
        }
    }

    private static boolean hasAny(List<Variable> variables, Batch rows, int row, RecentIds ids) {
        for (int i = 0; i < variables.size(); i++) {
            long entity = RecentIds.of(rows.column(variables.get(i).slot()), row);
            if (entity != RecentIds.NO_ENTITY && ids.contains((int) entity)) {
                return true;
            }
        }
        return false;
    }
}
