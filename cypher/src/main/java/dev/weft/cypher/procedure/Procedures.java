package dev.weft.cypher.procedure;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/// The procedures of one database. Any thread may use it.
public final class Procedures {
    private final List<Procedure> extra;
    private @Nullable Map<String, Procedure> byName;

    /// An extra procedure takes the place of a built-in one with its name.
    public Procedures(List<Procedure> extra) {
        this.extra = List.copyOf(extra);
    }

    /// Letter case counts, unlike in the name of a function.
    public @Nullable Procedure find(String name) {
        return declared().get(name);
    }

    /// In the order of their names.
    public List<Procedure> all() {
        return List.copyOf(declared().values());
    }

    /// Left until a statement asks, so that start-up links none of the bodies.
    private synchronized Map<String, Procedure> declared() {
        if (byName == null) {
            Map<String, Procedure> sorted = new TreeMap<>();
            Stream.of(Apoc.all(), GraphProcedures.all(), SearchProcedures.all(), ServerProcedures.all(), extra)
                    .flatMap(List::stream)
                    .forEach(procedure -> sorted.put(procedure.name(), procedure));
            byName = sorted;
        }
        return byName;
    }
}
