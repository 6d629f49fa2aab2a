package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.BoundStatement;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.cypher.syntax.Source;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Compiles statements, and remembers their plans. It is bounded, and any thread may use it.
///
/// A text that has been seen is found without being lexed. Otherwise it is lexed but not parsed: its numbers, strings
/// and long constant lists become hidden parameters, so it shares the plan of any statement that differs only in those.
/// The exceptions are the literals that the binder pinned, such as the 3 of `row[3]` or `*1..3`, which must be the same
/// too.
public final class StatementCache<P> {
    /// A plan, and what it needs to stand for one text.
    ///
    /// @param literals to be added to the statement's parameters, with none of which they can clash
    public record Prepared<P>(P plan, Map<String, Object> literals) {}

    private record PlanKey(String shape, BitSet pinned, List<String> pinnedTexts) {}

    private final Procedures procedures;
    private final Function<BoundStatement, P> compiler;
    private volatile Tables<P> tables = new Tables<>();

    public StatementCache(Procedures procedures, Function<BoundStatement, P> compiler) {
        this.procedures = procedures;
        this.compiler = compiler;
    }

    public Prepared<P> get(String text) {
        // Read once, so that a plan which was begun before clear() goes into the tables that it discarded.
        Tables<P> current = tables;
        Prepared<P> prepared = current.byText.get(text);
        if (prepared == null) {
            Source source = new Source(text);
            if (source.setsPassword()) {
                // Not remembered, so that the password does not stay in memory.
                return new Prepared<>(compiler.apply(Binder.bind(new Binding(source, procedures, false))), Map.of());
            }
            prepared = new Prepared<>(plan(source, current), literals(source));
            current.byText.put(text, prepared, text.length());
        }
        return prepared;
    }

    /// Forgets every plan, for when the schema or the statistics have changed.
    public void clear() {
        tables = new Tables<>();
    }

    private P plan(Source source, Tables<P> current) {
        String shape = source.shape();
        BitSet pinned = current.pinnedByShape.get(shape);
        P plan = pinned == null ? null : current.plans.get(key(shape, pinned, source));
        if (plan == null) {
            Binding binding = new Binding(source, procedures, true);
            plan = compiler.apply(Binder.bind(binding));
            PlanKey key = key(shape, binding.pinned(), source);
            current.pinnedByShape.put(shape, key.pinned(), shape.length());
            current.plans.put(key, plan, shape.length() + key.pinnedTexts().stream().mapToInt(String::length).sum());
        }
        return plan;
    }

    private static PlanKey key(String shape, BitSet pinned, Source source) {
        List<String> texts = new ArrayList<>();
        for (int literal = pinned.nextSetBit(0); literal >= 0; literal = pinned.nextSetBit(literal + 1)) {
            texts.add(source.text(new Span(literal, literal)));
        }
        return new PlanKey(shape, pinned, texts);
    }

    private static Map<String, Object> literals(Source source) {
        Map<String, Object> values = new HashMap<>();
        BitSet literals = source.literals();
        for (int literal = literals.nextSetBit(0); literal >= 0; literal = literals.nextSetBit(literal + 1)) {
            values.put(Binding.hiddenParameter(literal), source.value(literal));
        }
        return Collections.unmodifiableMap(values);
    }

    private static final class Tables<P> {
        final RecentEntries<String, Prepared<P>> byText = new RecentEntries<>();
        final RecentEntries<String, BitSet> pinnedByShape = new RecentEntries<>();
        final RecentEntries<PlanKey, P> plans = new RecentEntries<>();
    }
}
