package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Counter;
import dev.weft.api.Summary;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.pipeline.Execution;
import dev.weft.cypher.read.SchemaListing;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Setting;
import dev.weft.engine.search.Analyzers;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Runs the statements that create and drop indexes and constraints.
final class SchemaChanges {
    private SchemaChanges() {}

    /// `arguments` is a run of the statement's own query, which this closes.
    static Summary apply(Statement.EditSchema statement, Execution arguments, GraphTransaction transaction) {
        Map<String, @Nullable Object> given = new HashMap<>();
        try (arguments) {
            Batch row = requireNonNull(arguments.start().next());
            for (Statement.Output output : statement.arguments().columns()) {
                given.put(output.name(), row.column(output.variable().slot()).get(0));
            }
        }
        Edit edit = statement.edit();
        if (edit instanceof Edit.Create(Rule rule, Edit.Mode mode)) {
            edit = new Edit.Create(configure(rule, given.getOrDefault("options", Map.of())), mode);
        }
        String name = given.containsKey("name") ? Definition.checkName(given.get("name")) : null;
        boolean changed = transaction.editSchema().apply(edit, name);
        return new Summary(Summary.Effect.SCHEMA, changed ? Map.of(counter(edit), 1L) : Map.of(), List.of(), null);
    }

    private static Counter counter(Edit edit) {
        return switch (edit) {
            case Edit.Create create ->
                    create.rule().kind().isConstraint() ? Counter.CONSTRAINTS_ADDED : Counter.INDEXES_ADDED;
            case Edit.DropNamed drop -> removal(drop.constraint());
            case Edit.DropRule drop -> removal(drop.rule().kind().isConstraint());
        };
    }

    private static Counter removal(boolean constraint) {
        return constraint ? Counter.CONSTRAINTS_REMOVED : Counter.INDEXES_REMOVED;
    }

    private static Rule configure(Rule rule, @Nullable Object options) {
        String provider = SchemaListing.provider(rule.kind());
        Map<?, ?> config = Map.of();
        for (Map.Entry<?, ?> option : entries(options, "OPTIONS").entrySet()) {
            String key = (String) option.getKey();
            if (provider == null) {
                throw invalid("A constraint with no index takes no options");
            } else if (key.equalsIgnoreCase("indexConfig")) {
                config = entries(option.getValue(), "indexConfig");
            } else if (!key.equalsIgnoreCase("indexProvider")) {
                throw invalid("Invalid option `" + key + "`: expected indexProvider or indexConfig");
            } else if (!(option.getValue() instanceof String asked && isVersionOf(provider, asked))) {
                throw invalid(
                        "Invalid indexProvider %s: expected '%s'"
                                .formatted(ValueText.brief(option.getValue()), provider));
            }
        }
        if (!rule.kind().isSearch()) {
            checkConfig(rule.kind(), config);
            return rule;
        }
        Rule configured = rule.configured(config);
        if (configured.settings().get(Setting.ANALYZER) instanceof String analyzer) {
            Analyzers.require(analyzer);
        }
        return configured;
    }

    private static boolean isVersionOf(String provider, String asked) {
        return asked.equalsIgnoreCase(provider) || asked.equalsIgnoreCase(provider.replace("-2.0", "-1.0"));
    }

    /// The settings of the other kinds tune Neo4j's own structures and change no answer, so they are only checked.
    private static void checkConfig(RuleKind kind, Map<?, ?> config) {
        for (Object setting : config.keySet()) {
            if (kind != RuleKind.POINT || !((String) setting).startsWith("spatial.")) {
                throw invalid("A %s index has no setting `%s`".formatted(kind.indexType(), setting));
            }
        }
    }

    private static Map<?, ?> entries(@Nullable Object value, String what) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw invalid(what + " must be a map, not " + ValueType.of(value));
    }

    private static WeftException invalid(String problem) {
        return new WeftException(ErrorCode.ARGUMENT, problem + ".");
    }
}
