package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Labels;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.function.entity.DynamicLabels;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Lowers label expressions: to predicates for reading, and to lists of names for writing.
final class LabelBinder {
    private final ExpressionBinder expressions;

    LabelBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
    }

    /// `entity` must be cheap to evaluate many times.
    Expr test(Labels labels, Typed entity) {
        return switch (labels) {
            case Labels.Named named -> new Expr.HasLabel(entity.expr(), named.name());
            case Labels.And and -> new Expr.And(tests(and.operands(), entity));
            case Labels.Or or -> new Expr.Or(tests(or.operands(), entity));
            case Labels.Not not -> Build.not(test(not.operand(), entity));
            case Labels.Dynamic dynamic -> hasNames(entity, names(dynamic), dynamic.any());
            case Labels.Wildcard _ -> {
                // No name is empty. Comparing, rather than counting, gives null for a null entity.
                Variable name = expressions.binding.newVariable("name");
                Expr exists = Build.call("<>", new Expr.Ref(name), new Expr.Literal(""));
                yield new Expr.Quantified(Expr.Quantifier.ANY, name, namesOf(entity), exists);
            }
        };
    }

    /// Whether the entity has all, or `any`, of the names: a string or a list of them.
    Expr hasNames(Typed entity, Expr names, boolean any) {
        if (!any && names instanceof Expr.Literal(String name)) {
            return new Expr.HasLabel(entity.expr(), name);
        }
        String test = entity.type().is(Kind.RELATIONSHIP) ? DynamicLabels.HAS_TYPE : DynamicLabels.HAS_LABELS;
        return Build.call(test, entity.expr(), names, new Expr.Literal(any));
    }

    /// The names to write, each a string or a list of them.
    List<Expr> written(@Nullable Labels labels) {
        return switch (labels) {
            case null -> List.of();
            case Labels.Named named -> List.of(new Expr.Literal(named.name()));
            case Labels.Dynamic dynamic when !dynamic.any() -> List.of(names(dynamic));
            case Labels.And and -> and.operands().stream().flatMap(operand -> written(operand).stream()).toList();
            default ->
                    throw expressions.binding.error(
                            labels.span(),
                            "Only plain labels can be written: '|', '!', '%' and $any() are for matching");
        };
    }

    /// The alternatives, if `labels` is just names joined by `|`, and otherwise none.
    static List<String> alternatives(@Nullable Labels labels) {
        List<Labels> operands = labels instanceof Labels.Or or ? or.operands() : Collections.singletonList(labels);
        Set<String> names = new LinkedHashSet<>();
        for (Labels operand : operands) {
            if (!(operand instanceof Labels.Named named)) {
                return List.of();
            }
            names.add(named.name());
        }
        return List.copyOf(names);
    }

    private List<Expr> tests(List<Labels> operands, Typed entity) {
        return operands.stream().map(operand -> test(operand, entity)).toList();
    }

    private Expr names(Labels.Dynamic dynamic) {
        return expressions.expect(dynamic.names(), Kind.STRING, Kind.LIST).expr();
    }

    private static Expr namesOf(Typed entity) {
        Expr labels = Build.call("labels", entity.expr());
        Expr type = new Expr.ListOf(List.of(Build.call("type", entity.expr())));
        return switch (entity.type().kind()) {
            case NODE -> labels;
            case RELATIONSHIP -> type;
            default -> Build.choose(Build.isOfType(entity.expr(), "NODE"), labels, type);
        };
    }
}
