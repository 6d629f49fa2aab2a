package dev.weft.cypher.batch;

/// A reusable view of consecutive rows of a batch.
public final class RowRange {
    private final Batch view;
    private int[] rowNumbers = RowNumbers.none();

    public RowRange(int slots) {
        view = new Batch(slots);
    }

    public Batch of(Batch rows, int from, int to) {
        if (to - from == rows.size()) {
            return rows;
        }
        rowNumbers = RowNumbers.consecutive(rowNumbers, from, to - from);
        return view.select(rows, rowNumbers, to - from);
    }
}
