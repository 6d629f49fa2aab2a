package dev.weft.cypher.procedure.builtin;

import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.apoc.Apoc;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/// The procedures of one database. Any thread may use it.
public final class Procedures {
    private final List<Procedure> extra;
    private final Map<String, Procedure> byName = new TreeMap<>();
    private boolean hasApoc;

    /// An extra procedure takes the place of a built-in one with its name.
    public Procedures(List<Procedure> extra) {
        this.extra = List.copyOf(extra);
    }

    /// Letter case counts, unlike in the name of a function.
    public synchronized @Nullable Procedure find(String name) {
        declare(name.startsWith("apoc."));
        return byName.get(name);
    }

    /// In the order of their names.
    public synchronized List<Procedure> all() {
        declare(true);
        return List.copyOf(byName.values());
    }

    /// Left until a statement asks, so that start-up links none of the bodies, and a tool's greeting none of APOC's.
    private void declare(boolean withApoc) {
        if (byName.isEmpty()) {
            Stream.of(GraphProcedures.all(), SearchProcedures.all(), ServerProcedures.all(), extra)
                    .flatMap(List::stream)
                    .forEach(procedure -> byName.put(procedure.name(), procedure));
        }
        if (withApoc && !hasApoc) {
            Apoc.all().forEach(procedure -> byName.putIfAbsent(procedure.name(), procedure));
            hasApoc = true;
        }
    }
}
