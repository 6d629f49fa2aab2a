package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.importer.source.FileFormat;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// One LOAD CSV, gathering what the rest of its query reads from it.
final class CsvUses {
    private final Binding binding;
    private final Clause.LoadCsv clause;
    private final Expr url;
    private final Symbol row;
    private final Map<Object, Step.CsvField> fields = new LinkedHashMap<>();
    private @Nullable Variable lineNumber;
    private @Nullable Variable file;

    private CsvUses(Clause.LoadCsv clause, Scope scope) {
        this.binding = scope.binding;
        this.clause = clause;
        url = new ExpressionBinder(scope).expect(clause.url(), Kind.STRING).expr();
        row =
                new Symbol(
                        binding.newVariable(clause.row().text()),
                        clause.header() ? Type.MAP : Type.listOf(Type.ANY),
                        this);
    }

    static void bind(Clause.LoadCsv clause, Scope scope, Block block) {
        CsvUses load = new CsvUses(clause, scope);
        scope.requireNew(clause.row());
        scope.own().put(clause.row().text(), load.row);
        scope.load = load;
        block.addLater(load::step);
    }

    /// The field that a literal key or index names, or null if only the whole row can answer.
    @Nullable Typed field(Object key) {
        boolean named = clause.header() && key instanceof String;
        boolean numbered = !clause.header() && key instanceof Long index && index >= 0 && index < Integer.MAX_VALUE;
        if (!named && !numbered) {
            return null;
        }
        return new Typed(new Expr.Ref(fields.computeIfAbsent(key, this::newField).target()), Type.ANY);
    }

    Variable lineNumber() {
        if (lineNumber == null) {
            lineNumber = binding.newVariable("linenumber()");
        }
        return lineNumber;
    }

    Variable file() {
        if (file == null) {
            file = binding.newVariable("file()");
        }
        return file;
    }

    private Step.CsvField newField(Object key) {
        String rowName = clause.row().text();
        return key instanceof String name
                ? new Step.CsvField(binding.newVariable(rowName + "." + name), name, 0)
                : new Step.CsvField(binding.newVariable(rowName + "[" + key + "]"), null, ((Long) key).intValue());
    }

    private Step step() {
        Map<String, String> options = clause.options();
        Step.CsvSyntax syntax =
                new Step.CsvSyntax(
                        FileFormat.valueOf(clause.format()),
                        clause.header(),
                        clause.memgraph(),
                        options.get("DELIMITER"),
                        options.get("QUOTE"),
                        options.get("ESCAPE"),
                        options.get("ENCODING"),
                        options.get("NULLIF"),
                        options.containsKey("IGNORE EXTRA"),
                        options.containsKey("IGNORE BAD"),
                        Integer.parseInt(options.getOrDefault("IGNORE ROWS", "0")));
        return new Step.LoadCsv(
                url, syntax, row.isUsed() ? row.use() : null, List.copyOf(fields.values()), lineNumber, file);
    }
}
