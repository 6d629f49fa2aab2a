package dev.weft.cypher.procedure.survey;

import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The indexes and constraints on each label and type.
public final class RulesByName {
    private record Name(EntityKind entity, String text) {}

    private final Map<Name, List<Definition>> rules = new HashMap<>();

    public RulesByName(List<Definition> definitions) {
        for (Definition rule : definitions) {
            for (String name : rule.subject().labels()) {
                rules.computeIfAbsent(new Name(rule.subject().entity(), name), _ -> new ArrayList<>()).add(rule);
            }
        }
    }

    public List<Definition> on(EntityKind entity, String name) {
        return rules.getOrDefault(new Name(entity, name), List.of());
    }
}
