package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.syntax.NearNames;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.Map;

/// The names that a clause can see: its query's own, which each WITH replaces, and those of the queries around it.
final class Scope {
    final Binding binding;
    private final @Nullable Scope outer;
    private final Map<String, Symbol> symbols = new LinkedHashMap<>();

    /// What `linenumber()` and `file()` speak of.
    @Nullable CsvUses load;

    /// Within a subquery or a UNION.
    boolean enclosed;

    /// Within EXISTS, COUNT or COLLECT.
    boolean readOnly;

    /// Expressions that have been computed already, and are to be read instead of bound again.
    @Nullable Projected projected;

    /// Present in the scope of a column that aggregates, and not in the scopes nested in it.
    @Nullable Grouping grouping;

    Scope(Binding binding) {
        this.binding = binding;
        this.outer = null;
    }

    private Scope(Scope model, @Nullable Scope outer) {
        this.binding = model.binding;
        this.outer = outer;
        this.load = model.load;
        this.readOnly = model.readOnly;
        this.enclosed = model.enclosed;
    }

    /// Sees all of this one's names.
    Scope nested() {
        Scope nested = new Scope(this, this);
        nested.projected = projected;
        return nested;
    }

    /// Sees no names at all.
    Scope isolated() {
        return new Scope(this, null);
    }

    /// What follows a projection: it keeps only the outer names.
    Scope next(boolean aggregated) {
        Scope next = new Scope(this, outer);
        next.projected = projected;
        if (aggregated) {
            next.load = outer == null ? null : outer.load;
        }
        return next;
    }

    Map<String, Symbol> own() {
        return symbols;
    }

    @Nullable Symbol lookUp(String name) {
        Symbol symbol = symbols.get(name);
        return symbol != null ? symbol : lookUpOutside(name);
    }

    @Nullable Symbol lookUpOutside(String name) {
        return outer == null ? null : outer.lookUp(name);
    }

    /// Like [#lookUp], but refuses a name that an aggregation has hidden, which a pattern would take for a new one.
    @Nullable Symbol find(String name, Span at) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Symbol symbol = scope.symbols.get(name);
            if (symbol != null) {
                return symbol;
            }
            if (scope.grouping != null) {
                scope.grouping.refuseIfUngrouped(name, at);
            }
        }
        return null;
    }

    Symbol resolve(String name, Span at) {
        Symbol symbol = find(name, at);
        if (symbol == null) {
            String advice =
                    binding.variableNames.contains(name)
                            ? ". It is out of scope here: WITH, DISTINCT and aggregation keep only their columns, and CALL ("
                                    + name
                                    + ") { ... } sees only what it imports"
                            : NearNames.suggest(name, visible().keySet());
            throw binding.error(at, "Variable `" + name + "` not defined" + advice);
        }
        return symbol;
    }

    /// Hides any other meaning of the name.
    Symbol define(String name, Type type) {
        Symbol symbol = new Symbol(binding.newVariable(name), type);
        symbols.put(name, symbol);
        binding.variableNames.add(name);
        return symbol;
    }

    Symbol declare(Name name, Type type) {
        requireNew(name);
        return define(name.text(), type);
    }

    void requireNew(Name name) {
        if (find(name.text(), name.span()) != null) {
            throw binding.error(name.span(), "Variable `" + name.text() + "` already declared");
        }
    }

    Map<String, Symbol> visible() {
        Map<String, Symbol> visible = outer == null ? new LinkedHashMap<>() : outer.visible();
        visible.putAll(symbols);
        return visible;
    }
}
