package dev.weft.cypher.bind;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Expression.*;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Binds expressions within one scope.
final class ExpressionBinder {
    final Scope scope;
    final Binding binding;
    private @Nullable Typed caseSubject;

    ExpressionBinder(Scope scope) {
        this.scope = scope;
        this.binding = scope.binding;
    }

    Typed bind(Expression expression) {
        Symbol column = scope.projected == null ? null : scope.projected.findIn(scope, expression);
        if (column != null) {
            return column.read();
        }
        return switch (expression) {
            case Identifier identifier -> identifier(identifier);
            case Property property -> property(property);
            case Literal literal -> binding.literal(literal.span());
            case Constant constant -> Typed.constant(constant.value());
            case Parameter parameter -> new Typed(binding.parameter(parameter.name()), Type.ANY);
            case Operation operation -> new OperatorBinder(this).bind(operation);
            case FunctionCall call -> new FunctionBinder(this).bind(call);
            case ComparisonChain chain -> comparisons(chain.operators(), bindAll(chain.operands()), List.of());
            case ListLiteral list -> {
                List<Typed> elements = bindAll(list.elements());
                yield new Typed(new Expr.ListOf(Typed.exprs(elements)), Type.listOf(Typed.commonType(elements)));
            }
            case MapLiteral map -> new Typed(map(map.entries()), Type.MAP);
            case MapProjection projection -> new Typed(mapProjection(projection), Type.MAP);
            case Case choice ->
                    choice.subject() == null
                            ? branches(choice)
                            : Build.share(
                                    binding, bind(choice.subject()), subject -> onSubject(subject).branches(choice));
            case CaseSubject _ -> requireNonNull(caseSubject);
            case HasLabels test ->
                    Build.share(
                            binding,
                            expect(test.target(), Kind.NODE, Kind.RELATIONSHIP),
                            entity -> Typed.bool(new LabelBinder(this).test(test.labels(), entity)));
            case ListComprehension loop -> new LoopBinder(this).comprehension(loop);
            case Quantified loop -> new LoopBinder(this).quantified(loop);
            case Reduce loop -> new LoopBinder(this).reduce(loop);
            case Subquery subquery -> new SubqueryBinder(scope).subquery(subquery);
            case PatternComprehension pattern -> new SubqueryBinder(scope).comprehension(pattern);
            case ShortestPath path -> new SubqueryBinder(scope).shortestPath(path);
            case PatternPredicate pattern ->
                    throw binding.error(
                            pattern.span(),
                            "A pattern can only be used as a condition. For a value, use EXISTS { ... }, COUNT { ... }"
                                    + " or a pattern comprehension");
        };
    }

    List<Typed> bindAll(List<Expression> expressions) {
        List<Typed> bound = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            bound.add(bind(expression));
        }
        return bound;
    }

    Expr predicate(Expression expression) {
        if (expression instanceof PatternPredicate pattern) {
            return new SubqueryBinder(scope).exists(pattern);
        }
        Typed value = bind(expression);
        // A list holds if it has elements, as in WHERE [(a)-->(b) | b]. One that is written out is surely a mistake.
        return value.type().is(Kind.LIST) && !(expression instanceof ListLiteral)
                ? Build.not(Build.call("isEmpty", value.expr()))
                : check(value, expression, Kind.BOOLEAN).expr();
    }

    Typed expect(Expression expression, Kind... kinds) {
        return check(bind(expression), expression, kinds);
    }

    /// Binds an argument for a parameter of `type`, in the `signature` of a function or a procedure.
    Expr argument(Expression written, String type, String signature) {
        Typed argument = bind(written);
        if (!Signature.accepts(type, argument.type())) {
            throw binding.error(
                    written.span(),
                    "Type mismatch: expected %s but was %s, in %s".formatted(type, argument.type().kind(), signature));
        }
        return argument.expr();
    }

    Typed check(Typed value, Expression written, Kind... kinds) {
        if (!value.type().mayBe(kinds)) {
            throw binding.error(written.span(), value.type().mismatch(kinds));
        }
        return value;
    }

    /// The load whose row `expression` names, if it does.
    @Nullable CsvUses loadOf(Expression expression) {
        Symbol symbol = symbolOf(expression);
        return symbol == null ? null : symbol.load();
    }

    /// Null unless `expression` is just a variable.
    @Nullable Symbol symbolOf(Expression expression) {
        return expression instanceof Identifier name ? scope.find(name.name(), name.span()) : null;
    }

    /// Of entries with the same key, the last wins.
    Expr.MapOf map(List<Entry> entries) {
        Map<String, Expr> values = new LinkedHashMap<>();
        for (Entry entry : entries) {
            values.put(entry.key(), bind(entry.value()).expr());
        }
        return new Expr.MapOf(List.copyOf(values.keySet()), List.copyOf(values.values()));
    }

    private Typed identifier(Identifier identifier) {
        if (symbolOf(identifier) == null) {
            String name = identifier.name();
            if (name.equalsIgnoreCase("NaN")) {
                return Typed.constant(Double.NaN);
            }
            if (name.equalsIgnoreCase("Inf") || name.equalsIgnoreCase("Infinity")) {
                return Typed.constant(Double.POSITIVE_INFINITY);
            }
        }
        return scope.resolve(identifier.name(), identifier.span()).read();
    }

    private Typed property(Property property) {
        CsvUses load = loadOf(property.target());
        Typed field = load == null ? null : load.field(property.key());
        return field != null
                ? field
                : new Typed(new Expr.Property(withProperties(property.target()), property.key()), Type.ANY);
    }

    private Expr withProperties(Expression target) {
        return expect(target, Kind.MAP, Kind.NODE, Kind.RELATIONSHIP).expr();
    }

    private Expr mapProjection(MapProjection projection) {
        Expr entries = map(projection.entries());
        if (projection.allProperties()) {
            return Build.call("merge maps", Build.call("properties", withProperties(projection.target())), entries);
        }
        return loadOf(projection.target()) != null
                ? entries
                : Build.choose(Build.call("IS NULL", withProperties(projection.target())), Build.NULL, entries);
    }

    /// `a < b < c` is `a < b AND b < c`, with `b` evaluated once.
    ///
    /// @param shared stand-ins for the operands so far
    private Typed comparisons(List<String> operators, List<Typed> operands, List<Expr> shared) {
        int next = shared.size();
        if (next == operands.size()) {
            return Typed.bool(
                    new Expr.And(
                            IntStream.range(0, operators.size())
                                    .mapToObj(i -> Build.call(operators.get(i), shared.get(i), shared.get(i + 1)))
                                    .toList()));
        }
        UnaryOperator<Typed> rest =
                operand -> {
                    List<Expr> more = new ArrayList<>(shared);
                    more.add(operand.expr());
                    return comparisons(operators, operands, more);
                };
        boolean usedTwice = next > 0 && next < operators.size();
        return usedTwice ? Build.share(binding, operands.get(next), rest) : rest.apply(operands.get(next));
    }

    private ExpressionBinder onSubject(Typed subject) {
        ExpressionBinder binder = new ExpressionBinder(scope);
        // The conditions may test a subject for types that it cannot have.
        binder.caseSubject = new Typed(subject.expr(), Type.ANY);
        return binder;
    }

    private Typed branches(Case choice) {
        List<Expr.When> branches = new ArrayList<>();
        List<Typed> results = new ArrayList<>();
        for (Branch branch : choice.branches()) {
            Expr condition = predicate(branch.condition());
            results.add(bind(branch.result()));
            branches.add(new Expr.When(condition, results.getLast().expr()));
        }
        results.add(bind(choice.otherwise()));
        return new Typed(new Expr.Case(branches, results.getLast().expr()), Typed.commonType(results));
    }
}
