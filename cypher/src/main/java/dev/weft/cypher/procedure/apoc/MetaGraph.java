package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.procedure.survey.RulesByName;
import dev.weft.cypher.procedure.survey.Survey;
import dev.weft.cypher.procedure.survey.Survey.Link;
import dev.weft.cypher.procedure.survey.Tally;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.RuleKind;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// What one call of `apoc.meta.*` surveys: the labels and types that its settings choose, and the rules on their keys.
final class MetaGraph {
    private static final long DEFAULT_SAMPLE = 1000;

    private final Survey survey;
    private final RulesByName rules;
    private final Set<String> includedLabels;
    private final Set<String> excludedLabels;
    private final Set<String> includedTypes;
    private final Set<String> excludedTypes;

    MetaGraph(ProcedureContext context, @Nullable Object config, boolean withProperties) {
        Options options = Options.of(config);
        long sample = Math.max(Survey.ALL, options.integer("sample", DEFAULT_SAMPLE, -1));
        survey = new Survey(context, withProperties ? sample : Survey.NONE);
        rules = new RulesByName(context.transaction().definitions());
        includedLabels = options.nameSet("includeLabels", "labels");
        excludedLabels = options.nameSet("excludeLabels", "excludes");
        includedTypes = options.nameSet("includeRels", "rels");
        excludedTypes = options.nameSet("excludeRels");
    }

    Map<List<String>, Tally> nodes() {
        Map<List<String>, Tally> nodes = survey.nodes();
        nodes.keySet().removeIf(labels -> !isChosen(labels));
        return nodes;
    }

    /// The labels that are chosen apply to the start node.
    Map<Link, Tally> relationships() {
        Map<Link, Tally> links =
                survey.relationships(
                        type ->
                                (includedTypes.isEmpty() || includedTypes.contains(type))
                                        && !excludedTypes.contains(type));
        links.keySet().removeIf(link -> !isChosen(link.start()) || !Collections.disjoint(link.end(), excludedLabels));
        return links;
    }

    boolean isIndexed(EntityKind entity, String name, String key) {
        return rulesOn(entity, name, key).anyMatch(rule -> rule.kind().indexesKeys());
    }

    boolean isUnique(EntityKind entity, String name, String key) {
        return rulesOn(entity, name, key).anyMatch(rule -> rule.kind().isUnique() && rule.subject().keys().size() == 1);
    }

    boolean isRequired(EntityKind entity, String name, @Nullable String key) {
        return key != null
                && rulesOn(entity, name, key)
                        .anyMatch(rule -> rule.kind() == RuleKind.EXISTENCE || rule.kind() == RuleKind.KEY);
    }

    private Stream<Definition> rulesOn(EntityKind entity, String name, String key) {
        return rules.on(entity, name).stream().filter(rule -> rule.subject().keys().contains(key));
    }

    private boolean isChosen(List<String> labels) {
        return (includedLabels.isEmpty() || !Collections.disjoint(labels, includedLabels))
                && Collections.disjoint(labels, excludedLabels);
    }
}
