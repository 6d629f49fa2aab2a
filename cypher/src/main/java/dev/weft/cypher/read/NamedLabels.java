package dev.weft.cypher.read;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.graph.IndexScans;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Opens the scan of an [Op.FindNodes] for one row. It belongs to one thread.
public final class NamedLabels implements Function<Batch, Scan> {
    private final Op.FindNodes op;
    private final GraphView graph;
    private final IndexScans scans;
    private final Evaluator names;
    private final Evaluator[] values;

    public NamedLabels(Op.FindNodes op, GraphView graph, EvalContext context) {
        this.op = op;
        this.graph = graph;
        this.scans = graph.newIndexScans();
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        names = compiler.compile(op.labels());
        values = compiler.compileAll(op.values());
    }

    @Override
    public Scan apply(Batch row) {
        List<String> labels = new ArrayList<>();
        for (Object name : (List<?>) requireNonNull(names.evaluate(row).get(0))) {
            labels.add((String) requireNonNull(name));
        }
        Column[] key = new Column[values.length];
        Arrays.setAll(key, i -> values[i].evaluate(row));
        Function<String, Scan> ofLabel = label -> scans.withKeys(label, op.keys(), key, op.repeated());
        if (labels.size() == 1) {
            return ofLabel.apply(labels.getFirst());
        }
        if (op.any()) {
            return new Several(labels.stream().distinct().toList(), ofLabel);
        }
        return labels.isEmpty() ? graph.newScan(null) : new Sifted(ofLabel.apply(scans.rarest(labels)), labels, true);
    }

    /// The nodes of a scan that have all of some labels, or if those are not `wanted`, none of them.
    private final class Sifted implements Scan {
        private final Scan scan;
        private final List<String> labels;
        private final boolean wanted;

        Sifted(Scan scan, List<String> labels, boolean wanted) {
            this.scan = scan;
            this.labels = labels;
            this.wanted = wanted;
        }

        @Override
        public boolean worthSplitting() {
            return scan.worthSplitting();
        }

        @Override
        public Cursor newCursor() {
            Cursor cursor = scan.newCursor();
            GraphReader reader = graph.newReader();
            Column truths = new Column();
            return new Cursor() {
                @Override
                public long claim() {
                    return cursor.claim();
                }

                @Override
                public boolean next(Column out) {
                    while (cursor.next(out)) {
                        for (int i = 0; i < labels.size() && out.size() > 0; i++) {
                            reader.hasLabel(out, labels.get(i), truths);
                            keep(out, truths.words());
                        }
                        if (out.size() > 0) {
                            return true;
                        }
                    }
                    return false;
                }
            };
        }

        private void keep(Column nodes, long[] truths) {
            long[] ids = nodes.words();
            int count = 0;
            for (int row = 0; row < nodes.size(); row++) {
                ids[count] = ids[row];
                count += (truths[row] != 0) == wanted ? 1 : 0;
            }
            nodes.truncate(count);
        }
    }

    /// The nodes of each of some labels in turn, but for those that an earlier one has given.
    private final class Several implements Scan.Serial {
        private final List<String> labels;
        private final Function<String, Scan> ofLabel;
        private @Nullable Cursor cursor;
        private int opened;
        private long morsels;

        Several(List<String> labels, Function<String, Scan> ofLabel) {
            this.labels = labels;
            this.ofLabel = ofLabel;
        }

        @Override
        public long claim() {
            while (cursor == null || cursor.claim() == END) {
                if (opened == labels.size()) {
                    return END;
                }
                cursor = new Sifted(ofLabel.apply(labels.get(opened)), labels.subList(0, opened++), false).newCursor();
            }
            return morsels++;
        }

        @Override
        public boolean next(Column out) {
            return cursor != null && cursor.next(out);
        }
    }
}
