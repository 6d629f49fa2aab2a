package dev.weft.cypher.bind;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/// The part of a path that one segment has matched. A search gives only a flat list of relationships; this writes the
/// expressions that read the segment's variables off it, so that those which a query doesn't use cost nothing.
///
/// @param from where the whole path starts
/// @param list the relationships of the whole path
/// @param start the offset in `list` of the segment's first relationship
/// @param end the offset past its last
record Stretch(Binding binding, Pattern.Segment segment, Variable from, Variable list, Expr start, Expr end) {
    /// A segment that is the whole path.
    Stretch(Binding binding, Pattern.Segment segment, Variable from, Variable list) {
        this(binding, segment, from, list, number(0), Build.call("size", new Expr.Ref(list)));
    }

    static Expr number(long value) {
        return new Expr.Literal(value);
    }

    /// The value of one of the segment's variables in its first repetition.
    Expr first(Variable local) {
        return valueOf(local, start, nodes());
    }

    /// The list of its values in each repetition.
    Expr all(Variable local) {
        if (segment.legs().size() == 1) {
            Expr shift = number(local.equals(segment.nodes().getLast()) ? 1 : 0);
            Expr whole = segment.nodes().contains(local) ? nodes() : new Expr.Ref(list);
            return Build.call("[..]", whole, Build.call("+", start, shift), Build.call("+", end, shift));
        }
        Variable offset = binding.newVariable("offset");
        Variable nodes = binding.newVariable("nodes");
        Expr value = valueOf(local, new Expr.Ref(offset), new Expr.Ref(nodes));
        Expr values = new Expr.Comprehension(offset, offsets(), null, value);
        return segment.nodes().contains(local) ? new Expr.Let(nodes, nodes(), values) : values;
    }

    /// Turns the segment's predicates that read any of `late`, which are known only once the path is whole, into
    /// predicates on the path.
    void defer(Set<Variable> late, List<Expr> pathPredicates) {
        for (Iterator<Expr> each = segment.predicates().iterator(); each.hasNext(); ) {
            Expr predicate = each.next();
            Set<Variable> read = Exprs.freeVariables(predicate);
            segment.locals().forEach(read::remove);
            if (!Collections.disjoint(read, late)) {
                pathPredicates.add(always(predicate));
                each.remove();
            }
        }
    }

    private Expr always(Expr predicate) {
        Variable offset = binding.newVariable("offset");
        Variable nodes = binding.newVariable("nodes");
        Expr test = predicate;
        for (Variable local : segment.locals()) {
            test = new Expr.Let(local, valueOf(local, new Expr.Ref(offset), new Expr.Ref(nodes)), test);
        }
        return new Expr.Let(nodes, nodes(), new Expr.Quantified(Expr.Quantifier.ALL, offset, offsets(), test));
    }

    /// Where each repetition starts.
    private Expr offsets() {
        Expr legs = number(segment.legs().size());
        return Build.call("range", start, Build.call("-", end, legs), legs);
    }

    private Expr valueOf(Variable local, Expr offset, Expr nodes) {
        int index = segment.locals().indexOf(local);
        boolean isNode = index < segment.nodes().size();
        Expr position = number(isNode ? index : index - segment.nodes().size());
        return Build.call("[]", isNode ? nodes : new Expr.Ref(list), Build.call("+", offset, position));
    }

    private Expr nodes() {
        return Build.call("nodes", new Expr.PathOf(from, List.of(list)));
    }
}
