package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.eval.RowFilter;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// One leg of a segment, in the direction of the search. It decides which hops may be taken, by the predicates for
/// which this leg gives the last variable.
final class Stride {
    /// A variable of the repetition: the node or the relationship of the step that is `back` steps before the hop.
    private record Input(int slot, boolean isNode, int back, Column column) {
        boolean isBeforeHop() {
            return back > (isNode ? 1 : 0);
        }
    }

    private final Heading heading;
    private final HopFilter filter;
    private final @Nullable RowFilter predicates;
    private final List<Input> inputs = new ArrayList<>();
    private final Batch candidates;
    private int[] allowed = RowNumbers.none();

    /// @param alsoRead an expression that the caller evaluates on the [#candidates]
    Stride(Pattern.Segment segment, int index, HopFilter filter, @Nullable Expr alsoRead) {
        this.filter = filter;
        List<Expr> own = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        Set<Variable> read = alsoRead == null ? new HashSet<>() : Exprs.freeVariables(alsoRead);
        for (Expr predicate : segment.predicates()) {
            Set<Variable> variables = Exprs.freeVariables(predicate);
            if (predicate instanceof Expr.HasLabel(Expr.Ref(Variable node), String label)
                    && node.equals(segment.nodes().get(index + 1))) {
                labels.add(label);
            } else if (lastLeg(segment, variables) == index) {
                own.add(predicate);
                read.addAll(variables);
            }
        }
        for (int i = 0; i <= index + 1 && !read.isEmpty(); i++) {
            addInput(segment.nodes().get(i), true, index + 1 - i, read);
            if (i > 0) {
                addInput(segment.legs().get(i - 1).relationship(), false, index + 1 - i, read);
            }
        }
        heading = new Heading(segment.legs().get(index).direction(), segment.legs().get(index).types(), labels);
        predicates = own.isEmpty() ? null : new ExpressionCompiler(filter.context).compileFilter(own);
        candidates = new Batch(filter.context.slots());
    }

    static Stride[] of(Pattern.Segment segment, HopFilter filter) {
        Stride[] strides = new Stride[segment.legs().size()];
        for (int i = 0; i < strides.length; i++) {
            strides[i] = new Stride(segment, i, filter, null);
        }
        return strides;
    }

    Expansion newExpansion() {
        return filter.graph.newExpansion(heading);
    }

    Degrees newDegrees() {
        return filter.graph.newDegrees(heading);
    }

    boolean hasPredicates() {
        return predicates != null;
    }

    /// Whether it matters how a path came to the node that a hop starts from.
    boolean looksBack() {
        return inputs.stream().anyMatch(Input::isBeforeHop);
    }

    /// Returns how many of the expansion's hops may be taken, for a stride that never [#looksBack].
    int apply(Expansion hops) {
        return judge(hops, describe(hops));
    }

    /// Returns how many of the expansion's hops may be taken. Its rows are the steps from `firstStep` on.
    int apply(Expansion hops, StepTree steps, int firstStep) {
        int count = describe(hops);
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            if (input.isBeforeHop()) {
                candidates.put(input.slot, recall(input, hops.rows(), count, steps, firstStep));
            }
        }
        return judge(hops, count);
    }

    /// The hops that were last judged.
    Batch candidates() {
        return candidates;
    }

    /// The rows of those that passed.
    int[] allowed() {
        return allowed;
    }

    /// Gives the candidates the variables of the hops themselves, and returns how many there are.
    private int describe(Expansion hops) {
        int count = hops.nodes().size();
        filter.repeatRow(candidates, count);
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            if (input.back == 0) {
                candidates.put(input.slot, input.isNode ? hops.nodes() : hops.relationships());
            } else if (!input.isBeforeHop()) {
                input.column.gather(hops.sources(), hops.rows(), count);
                candidates.put(input.slot, input.column);
            }
        }
        return count;
    }

    private int judge(Expansion hops, int size) {
        int count = size;
        if (predicates == null) {
            allowed = RowNumbers.consecutive(allowed, 0, count);
        } else {
            count = predicates.apply(candidates);
            allowed = RowNumbers.reserve(allowed, count);
            System.arraycopy(predicates.rows(), 0, allowed, 0, count);
        }
        return filter.dropExcluded(hops.relationshipIds(), allowed, count);
    }

    private static Column recall(Input input, int[] rows, int count, StepTree steps, int firstStep) {
        input.column.clear();
        for (int hop = 0; hop < count; hop++) {
            int step = firstStep + rows[hop];
            for (int back = 1; back < input.back; back++) {
                step = steps.parent(step);
            }
            if (input.isNode) {
                input.column.appendWord(ColumnKind.NODE, steps.node(step));
            } else {
                steps.appendRelationship(step, input.column);
            }
        }
        return input.column;
    }

    private void addInput(Variable variable, boolean isNode, int back, Set<Variable> read) {
        if (read.contains(variable)) {
            inputs.add(new Input(variable.slot(), isNode, back, new Column()));
        }
    }

    private static int lastLeg(Pattern.Segment segment, Set<Variable> variables) {
        int leg = segment.legs().size() - 1;
        while (leg > 0
                && !variables.contains(segment.legs().get(leg).relationship())
                && !variables.contains(segment.nodes().get(leg + 1))) {
            leg--;
        }
        return leg;
    }
}
