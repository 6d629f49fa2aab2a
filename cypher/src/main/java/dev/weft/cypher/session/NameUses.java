package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.token.Names;
import dev.weft.engine.token.Tokens;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Finds the labels, relationship types and property keys that a query reads.
///
/// Only what is read straight from the variable of a pattern counts: anything else may be a map.
final class NameUses {
    /// With what a warning says of a name that is unknown.
    enum Kind {
        LABEL("label", "UnknownLabelWarning", "01N50"),
        TYPE("relationship type", "UnknownRelationshipTypeWarning", "01N51"),
        KEY("property name", "UnknownPropertyKeyWarning", "01N52");

        final String noun;
        final String code;
        final String gqlStatus;

        Kind(String noun, String code, String gqlStatus) {
            this.noun = noun;
            this.code = code;
            this.gqlStatus = gqlStatus;
        }

        Names in(Tokens tokens) {
            return switch (this) {
                case LABEL -> tokens.labels();
                case TYPE -> tokens.types();
                case KEY -> tokens.keys();
            };
        }
    }

    record Use(Kind kind, String name) {}

    private final Set<Use> uses = new LinkedHashSet<>();
    private final Map<Variable, Kind> entities = new HashMap<>();

    private NameUses() {}

    /// In the order that they come.
    static Set<Use> in(List<Step> steps) {
        NameUses search = new NameUses();
        search.addAll(steps);
        return search.uses;
    }

    private void addAll(List<Step> steps) {
        for (Step step : steps) {
            switch (step) {
                case Step.Match match -> add(match.pattern());
                case Step.Merge merge -> add(merge.pattern());
                case Step.Call call -> addAll(call.body());
                case Step.InTransactions batches -> addAll(batches.call().body());
                case Step.Union union -> union.branches().forEach(branch -> addAll(branch.steps()));
                default -> {}
            }
            Steps.expressions(step).forEach(this::add);
        }
    }

    private void add(Pattern pattern) {
        pattern.nodes().forEach(node -> entities.put(node, Kind.LABEL));
        for (Pattern.Edge edge : pattern.edges()) {
            entities.put(edge.variable(), Kind.TYPE);
            edge.types().forEach(type -> uses.add(new Use(Kind.TYPE, type)));
        }
    }

    private void add(Expr expr) {
        switch (expr) {
            case Expr.HasLabel(Expr.Ref(Variable entity), String name) when entities.containsKey(entity) ->
                    uses.add(new Use(requireNonNull(entities.get(entity)), name));
            case Expr.Property(Expr.Ref(Variable entity), String key) when entities.containsKey(entity) ->
                    uses.add(new Use(Kind.KEY, key));
            case Expr.Subquery subquery -> addAll(subquery.steps());
            default -> Exprs.children(expr).forEach(this::add);
        }
    }
}
