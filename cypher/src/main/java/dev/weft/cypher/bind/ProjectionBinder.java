package dev.weft.cypher.bind;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// Lowers one WITH or RETURN to: compute the keys, aggregate, compute from the aggregates, sort, page, filter.
final class ProjectionBinder {
    private final Scope before;
    private final Block block;
    private final Binding binding;

    /// The columns that have been bound, by name.
    private final Map<String, Symbol> columns = new HashMap<>();

    /// The variables that are columns, under the names that they had before.
    private final Map<String, Symbol> kept = new HashMap<>();

    ProjectionBinder(Scope before, Block block) {
        this.before = before;
        this.block = block;
        this.binding = before.binding;
    }

    Scope with(Clause.With clause) {
        Map<String, Clause.Item> items = items(clause.projection(), false);
        Scope after = project(clause.projection(), items, clause.where());
        items.forEach(
                (name, item) -> {
                    Symbol outer = before.lookUpOutside(name);
                    if (outer != null && !outer.hasVariableOf(requireNonNull(columns.get(name)))) {
                        throw binding.error(
                                item.span(),
                                "The variable `"
                                        + name
                                        + "` is shadowing a variable with the same name in the outer scope."
                                        + " Give it another name");
                    }
                });
        return after;
    }

    /// The own names of the result are the columns, in order.
    Scope returned(Clause.Return clause, boolean needsAliases) {
        Map<String, Clause.Item> items = items(clause.projection(), !needsAliases);
        if (items.isEmpty() && !before.readOnly) {
            throw binding.error(clause.span(), "RETURN * is not allowed when there are no variables in scope");
        }
        return project(clause.projection(), items, null);
    }

    private Map<String, Clause.Item> items(Clause.Projection projection, boolean textNames) {
        Map<String, Clause.Item> written = new LinkedHashMap<>();
        for (Clause.Item item : projection.items()) {
            if (written.put(name(item, textNames), item) != null) {
                throw binding.error(item.span(), "Multiple result columns with the same name are not supported");
            }
        }
        if (!projection.star()) {
            return written;
        }
        Span star = projection.span();
        Map<String, Clause.Item> all = new LinkedHashMap<>();
        for (String name : new TreeSet<>(before.own().keySet())) {
            if (!written.containsKey(name)) {
                all.put(name, new Clause.Item(new Expression.Identifier(name, star), null, star));
            }
        }
        all.putAll(written);
        return all;
    }

    private String name(Clause.Item item, boolean textNames) {
        if (item.alias() != null) {
            return item.alias().text();
        }
        if (item.expression() instanceof Expression.Identifier variable) {
            return variable.name();
        }
        if (item.expression() instanceof Expression.MapProjection map) {
            return map.target().name();
        }
        if (!textNames) {
            throw binding.error(item.span(), "Expression in WITH or in a subquery's RETURN must be aliased (use AS)");
        }
        binding.pin(item.span());
        return binding.source.text(item.span());
    }

    private Scope project(Clause.Projection projection, Map<String, Clause.Item> items, @Nullable Expression where) {
        Map<String, Expression> keys = new LinkedHashMap<>();
        Map<String, Expression> aggregates = new LinkedHashMap<>();
        items.forEach(
                (name, item) ->
                        (Grouping.aggregates(item.expression()) ? aggregates : keys).put(name, item.expression()));
        boolean grouped = projection.distinct() || !aggregates.isEmpty();
        bindKeys(keys, grouped);
        if (grouped) {
            aggregate(keys, aggregates);
        }

        Scope after = before.next(grouped);
        Projected projected = new Projected(before);
        items.forEach(
                (name, item) -> {
                    Symbol column = requireNonNull(columns.get(name));
                    after.own().put(name, column);
                    binding.variableNames.add(name);
                    projected.add(item.expression(), column);
                });

        // ORDER BY and WHERE see the columns, and behind them whatever is left of the rows that came in.
        Scope both = grouped ? before.next(true) : before.nested();
        both.own().putAll(kept);
        both.own().putAll(columns);
        both.projected = projected;
        new PagingBinder(both, block, projected).bind(projection.paging());
        if (where != null) {
            block.add(new Step.Filter(new ExpressionBinder(both).predicate(where)));
        }
        return after;
    }

    private void bindKeys(Map<String, Expression> keys, boolean grouped) {
        ExpressionBinder expressions = new ExpressionBinder(before);
        List<Step.Assignment> assignments = new ArrayList<>();
        keys.forEach(
                (name, expression) -> {
                    Symbol symbol = expressions.symbolOf(expression);
                    if (symbol != null && expression instanceof Expression.Identifier(String variable, _)) {
                        Symbol column = grouped ? symbol.carried() : symbol;
                        columns.put(name, column);
                        kept.put(variable, column);
                    } else {
                        compute(name, expressions.bind(expression), assignments);
                    }
                });
        block.project(assignments);
    }

    private void aggregate(Map<String, Expression> keys, Map<String, Expression> aggregates) {
        Set<Variable> keyVariables = new LinkedHashSet<>();
        Projected keyProperties = new Projected(before);
        keys.forEach(
                (name, expression) -> {
                    Symbol key = requireNonNull(columns.get(name));
                    keyVariables.add(key.use());
                    // Cypher recognises no other kind of key within a column that aggregates.
                    if (expression instanceof Expression.Property property
                            && property.target() instanceof Expression.Identifier) {
                        keyProperties.add(expression, key);
                    }
                });
        Grouping grouping = new Grouping(before);
        Scope groups = before.next(true);
        groups.own().putAll(kept);
        groups.projected = keyProperties;
        groups.grouping = grouping;

        List<Step.Assignment> assignments = new ArrayList<>();
        aggregates.forEach(
                (name, expression) -> {
                    Typed value = new ExpressionBinder(groups).bind(expression);
                    if (value.expr() instanceof Expr.Ref aggregate) {
                        columns.put(name, new Symbol(aggregate.variable(), value.type()));
                    } else {
                        compute(name, value, assignments);
                    }
                });
        // With no keys, an aggregation would make a row out of none, which DISTINCT must not.
        block.add(
                keys.isEmpty() && aggregates.isEmpty()
                        ? new Step.Page(null, new Expr.Literal(1L))
                        : new Step.Aggregate(List.copyOf(keyVariables), grouping.aggregations()));
        block.project(assignments);
    }

    private void compute(String name, Typed value, List<Step.Assignment> assignments) {
        Variable target = binding.newVariable(name);
        assignments.add(new Step.Assignment(target, value.expr()));
        columns.put(name, new Symbol(target, value.type()));
    }
}
