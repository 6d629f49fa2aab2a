package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.graph.SchemaEditor;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// `apoc.schema.assert`: makes the schema what two maps from labels to keys say, in one transaction.
final class SchemaAssertion {
    private SchemaAssertion() {}

    static Procedure procedure() {
        return new Procedure(
                "apoc.schema.assert",
                List.of(
                        new Field("indexes", "MAP"),
                        new Field("constraints", "MAP"),
                        new Field("dropExisting", "BOOLEAN", true)),
                Field.list("label ANY, key STRING, keys LIST<STRING>, unique BOOLEAN, action STRING"),
                Procedure.Mode.SCHEMA,
                "Creates the range indexes and uniqueness constraints that the maps list by label, and by default drops all others but the lookup, vector and full-text indexes. A list of keys within a list is a composite index or a node key.",
                SchemaAssertion::apply);
    }

    private static List<List<?>> apply(ProcedureContext context, List<@Nullable Object> given) {
        Set<Rule> wanted = new LinkedHashSet<>(rules(given.get(0), RuleKind.RANGE, RuleKind.RANGE));
        wanted.addAll(rules(given.get(1), RuleKind.UNIQUENESS, RuleKind.KEY));
        SchemaEditor editor = context.transaction().editSchema();
        List<List<?>> rows = new ArrayList<>();
        for (Definition existing : context.transaction().definitions()) {
            RuleKind kind = existing.kind();
            if (wanted.remove(existing.rule())) {
                rows.add(row(existing.rule(), "KEPT"));
            } else if (Boolean.TRUE.equals(given.get(2)) && kind != RuleKind.LOOKUP && !kind.isSearch()) {
                editor.apply(new Edit.DropRule(existing.rule()), null);
                rows.add(row(existing.rule(), "DROPPED"));
            }
        }
        for (Rule rule : wanted) {
            editor.apply(new Edit.Create(rule, Edit.Mode.FAIL), null);
            rows.add(row(rule, "CREATED"));
        }
        return rows;
    }

    private static List<Rule> rules(@Nullable Object byLabel, RuleKind single, RuleKind composite) {
        List<Rule> rules = new ArrayList<>();
        Options.of(byLabel)
                .entries()
                .forEach(
                        (label, entries) -> {
                            for (Object entry :
                                    entries instanceof List<?> all ? all : Collections.singletonList(entries)) {
                                List<String> keys = Options.names("keys", entry);
                                if (keys.isEmpty() || Set.copyOf(keys).size() < keys.size()) {
                                    throw Options.invalid((String) label, "a key, or a list of different keys", entry);
                                }
                                rules.add(
                                        new Rule(
                                                entry instanceof List ? composite : single,
                                                new Subject(EntityKind.NODE, Options.name("label", label), keys)));
                            }
                        });
        return rules;
    }

    private static List<?> row(Rule rule, String action) {
        List<String> keys = rule.subject().keys();
        return Arrays.asList(
                rule.subject().label(),
                keys.size() == 1 ? keys.getFirst() : null,
                keys,
                rule.kind().isUnique(),
                action);
    }
}
