package dev.weft.cypher.write;

import dev.weft.cypher.aggregate.GroupTable;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Copying;
import dev.weft.engine.column.Pair;

import java.util.Arrays;
import java.util.List;

/// Creates once for each distinct row that a MERGE's search found nothing for, and remembers what for as long as the
/// search may not see it.
final class Creations {
    /// This many new relationships are worth linking, and bound the table.
    private static final int MOST_UNLINKED = 1 << 18;

    private final Op.Merge op;
    private final Writing writing;
    private final Creator creator;
    private final List<Variable> variables;
    private final boolean ofRelationship;

    /// Whether the new relationships are left to be linked in bulk, the table standing in for them meanwhile.
    private final boolean linksLater;

    private final GroupTable table;
    private final Column[] identity;

    /// For each element, a row for each group of the table. There are none if nobody looks at the elements.
    private final Column[] created;

    private final Column pairs = new Column();
    private final Column starts = new Column();
    private final Column ends = new Column();
    private final Batch firstRows;
    private int size;
    private long linksAtCreation;

    Creations(Op.Merge op, Writing writing) {
        this.op = op;
        this.writing = writing;
        this.creator = new Creator(op.elements(), op.settings(), true, writing);
        this.variables = op.identity() == null ? List.of() : op.identity();
        this.linksLater = op.identity() != null && !op.mergesNode();
        this.ofRelationship = linksLater && op.elements().size() == 1;
        this.identity = new Column[variables.size() - (ofRelationship ? 1 : 0)];
        this.table = new GroupTable(identity.length, writing.context());
        this.created = new Column[op.bindsElements() ? op.elements().size() : 0];
        Arrays.setAll(created, _ -> new Column(writing.context().memory()));
        this.firstRows = new Batch(writing.context().slots());
    }

    /// Comes before a search. That finds the new nodes, but only those new relationships that have been linked.
    void forgetWhatCanBeFound() {
        if (linksLater && size >= MOST_UNLINKED) {
            writing.transaction().link();
        }
        if (!linksLater || writing.transaction().links() != linksAtCreation) {
            forget();
        }
    }

    void forget() {
        table.clear();
        for (Column column : created) {
            column.clear();
        }
        size = 0;
    }

    /// Returns for each row the number of what has been created for it, now or earlier.
    int[] createMissing(Batch notFound) {
        int[] numbers = table.assign(identities(notFound), notFound.size());
        if (table.newCount() > 0) {
            Batch made = creator.create(firstRows.select(notFound, table.newRows(), table.newCount()));
            for (int i = 0; i < created.length; i++) {
                Copying.appendAll(made.column(op.elements().get(i).variable().slot()), created[i]);
            }
            size += made.size();
            linksAtCreation = writing.transaction().links();
            if (op.identity() == null && op.elements().getLast() instanceof NewElement.NewRelationship) {
                writing.transaction().link();
            }
        }
        return numbers;
    }

    /// How many rows of the last batch had something created.
    int creatorCount() {
        return table.newCount();
    }

    /// Those rows, ascending.
    int[] creators() {
        return table.newRows();
    }

    /// What has been created for one element, by number.
    Column of(int element) {
        return created[element];
    }

    private Column[] identities(Batch rows) {
        int skipped = variables.size() - identity.length;
        for (int i = skipped; i < identity.length; i++) {
            identity[i] = rows.column(variables.get(i + skipped).slot());
        }
        if (ofRelationship) {
            identity[0] = pairsOf(rows);
        }
        return identity;
    }

    /// Both ends in one word, which is the quickest kind of key.
    private Column pairsOf(Batch rows) {
        long[] from = Creator.ends(rows, variables.get(0), starts, writing.context().reports()).words();
        long[] to = Creator.ends(rows, variables.get(1), ends, writing.context().reports()).words();
        long[] words = pairs.start(ColumnKind.INTEGER, rows.size());
        boolean undirected = op.undirected();
        for (int row = 0; row < rows.size(); row++) {
            long start = from[row];
            long end = to[row];
            words[row] =
                    undirected
                            ? Pair.of((int) Math.min(start, end), (int) Math.max(start, end))
                            : Pair.of((int) start, (int) end);
        }
        return pairs;
    }
}
