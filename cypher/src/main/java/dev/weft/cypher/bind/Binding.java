package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Query;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.cypher.syntax.Source;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/// What the binders of one statement share: its slots, its parameters, and which of its literals became parameters.
///
/// A literal is *pinned* if the bound statement is right only for its value. Every literal is, until [#literal] lifts
/// it, so a new use of one can cost a cache hit but never give a wrong answer.
final class Binding {
    final Source source;
    final Procedures procedures;
    private final boolean lifting;
    private final BitSet lifted = new BitSet();
    private final BitSet held = new BitSet();
    private final Set<String> parameters = new LinkedHashSet<>();

    /// Every name that a variable has had so far, in any scope.
    final Set<String> variableNames = new HashSet<>();

    private int slots;
    private @Nullable Function<String, Expr> resolver;

    /// The statement that this text has been made a part of, if any.
    private @Nullable Binding whole;

    Binding(Source source, Procedures procedures, boolean lifting) {
        this.procedures = procedures;
        this.source = source;
        this.lifting = lifting;
    }

    /// No name that a user can write holds a NUL.
    static String hiddenParameter(int literal) {
        return "\0".concat(Integer.toString(literal));
    }

    /// For another text whose steps become a part of this statement. Its literals stay in place.
    Binding including(String text) {
        Binding part = new Binding(new Source(text), procedures, false);
        part.whole = this;
        return part;
    }

    /// Parses a text that a procedure runs.
    Query query(String procedure) {
        if (source.parse() instanceof Command.Run run) {
            return run.query();
        }
        throw error(new Span(0, 0), procedure + " runs only queries, without EXPLAIN or PROFILE");
    }

    Variable newVariable(String name) {
        return whole != null ? whole.newVariable(name) : new Variable(slots++, name);
    }

    int slots() {
        return whole != null ? whole.slots() : slots;
    }

    /// For a text whose parameters do not come from the client.
    void resolveParametersBy(Function<String, Expr> meanings) {
        resolver = meanings;
    }

    Expr parameter(String name) {
        if (resolver != null) {
            return resolver.apply(name);
        }
        parameters.add(name);
        return new Expr.Parameter(name);
    }

    Set<String> parameters() {
        return parameters;
    }

    Typed literal(Span span) {
        int literal = span.first();
        Object value = source.value(literal);
        if (!lifting || held.get(literal)) {
            return Typed.constant(value);
        }
        lifted.set(literal);
        return new Typed(new Expr.Parameter(hiddenParameter(literal)), Type.of(value));
    }

    /// Pins the literals within a span, whether or not they have been lifted.
    void pin(Span span) {
        held.set(span.first(), span.last() + 1);
    }

    BitSet pinned() {
        BitSet free = (BitSet) lifted.clone();
        free.andNot(held);
        BitSet pinned = source.literals();
        pinned.andNot(free);
        return pinned;
    }

    /// Whether two spans spell the same expression. If that turns on their literals, these are pinned.
    boolean sameExpression(Span left, Span right) {
        if (!source.sameShape(left, right)) {
            return false;
        }
        pin(left);
        pin(right);
        return source.values(left).equals(source.values(right));
    }

    WeftException error(Span at, String problem) {
        return source.syntaxError(at, problem);
    }
}
