package dev.weft.cypher.eval;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.library.Functions;
import dev.weft.cypher.function.text.Accumulators;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphReader;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Makes evaluators. Each has buffers of its own, so it serves one thread and one place in the plan.
public final class ExpressionCompiler {
    private final EvalContext context;

    /// Those of the `reduce` whose step this compiles.
    private final @Nullable Accumulators accumulators;

    public ExpressionCompiler(EvalContext context) {
        this(context, null);
    }

    ExpressionCompiler(EvalContext context, @Nullable Accumulators accumulators) {
        this.context = context;
        this.accumulators = accumulators;
    }

    public Evaluator compile(Expr expr) {
        return switch (expr) {
            case Expr.Ref ref -> new Slot(ref.variable().slot());
            case Expr.Property property -> GraphRead.property(compile(property.target()), property.key(), graph());
            case Expr.Literal literal -> Constant.of(literal.value(), context.scratch());
            case Expr.Parameter parameter -> Constant.of(context.parameter(parameter.name()), context.scratch());
            case Expr.Call call -> compileCall(call, this::compile);
            case Expr.HasLabel test -> GraphRead.hasLabel(compile(test.entity()), test.label(), graph());
            case Expr.And and -> Junction.and(compileAll(and.operands()), context);
            case Expr.Or or -> Junction.or(compileAll(or.operands()), context);
            case Expr.Coalesce coalesce -> new Coalesce(compileAll(coalesce.operands()), context);
            case Expr.Case choice -> compileCase(choice);
            case Expr.Let let ->
                    new Let(let.variable().slot(), compile(let.value()), compile(let.body()), context.slots());
            case Expr.ListOf list -> apply(Constructors::lists, compileAll(list.elements()), true);
            case Expr.MapOf map -> apply(Constructors.maps(map.keys()), compileAll(map.values()), true);
            case Expr.PathOf path -> compilePath(path);
            case Expr.Comprehension comprehension -> new Comprehension(comprehension, this, context);
            case Expr.Quantified quantified -> new Quantification(quantified, this, context);
            case Expr.Reduce reduce -> new Reduction(reduce, this, context);
            case Expr.Subquery subquery -> context.subquery(subquery);
        };
    }

    public Evaluator[] compileAll(List<Expr> exprs) {
        Evaluator[] evaluators = new Evaluator[exprs.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = compile(exprs.get(i));
        }
        return evaluators;
    }

    /// For an evaluator that reads no variable, and gives the same value whenever it runs.
    public Evaluator once(Evaluator source) {
        return Constant.from(_ -> source.evaluate(new Batch(context.slots()).reset(1)), context.scratch());
    }

    /// A filter for the rows on which all of `predicates` are true.
    public RowFilter compileFilter(List<Expr> predicates) {
        List<Expr> conjuncts = new ArrayList<>(predicates.size());
        addConjuncts(predicates, conjuncts);
        List<Evaluator> tests = new ArrayList<>(conjuncts.size());
        for (int i = 0; i < conjuncts.size(); i++) {
            Evaluator pair =
                    i + 1 < conjuncts.size() ? Between.of(conjuncts.get(i), conjuncts.get(i + 1), context) : null;
            tests.add(pair != null ? pair : compile(conjuncts.get(i)));
            i += pair != null ? 1 : 0;
        }
        return new RowFilter(tests.toArray(new Evaluator[0]), context);
    }

    private static void addConjuncts(List<Expr> predicates, List<Expr> conjuncts) {
        for (Expr predicate : predicates) {
            if (predicate instanceof Expr.And and) {
                addConjuncts(and.operands(), conjuncts);
            } else {
                conjuncts.add(predicate);
            }
        }
    }

    Evaluator compileCall(Expr.Call call, Function<Expr, Evaluator> argumentCompiler) {
        ScalarFunction function = requireNonNull(Functions.find(call.function()), call.function());
        Kernel kernel = function.newKernel(context.functions());
        List<Expr> arguments = call.arguments();
        Expr.MapOf epoch = EpochFields.of(call);
        if (epoch != null) {
            kernel = new EpochFields(epoch, kernel);
            arguments = epoch.values();
        } else if (accumulators != null && (function.name().equals("+") || function.name().equals("||"))) {
            kernel = accumulators.around(kernel);
        }
        Evaluator[] evaluators = new Evaluator[arguments.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = argumentCompiler.apply(arguments.get(i));
        }
        Evaluator result = apply(kernel, evaluators, function.deterministic() && !function.readsGraph());
        return result instanceof Application application && context.reports().hasFiles()
                ? new TracedCall(call, function.name(), application, context.reports())
                : result;
    }

    /// A pure kernel whose arguments are all constant is a constant itself.
    private Evaluator apply(Kernel kernel, Evaluator[] evaluators, boolean pure) {
        boolean constant = pure;
        for (Evaluator evaluator : evaluators) {
            constant &= evaluator instanceof Constant;
        }
        Evaluator application = new Application(kernel, evaluators, context);
        return constant ? Constant.from(application, context.scratch()) : application;
    }

    private Evaluator compileCase(Expr.Case choice) {
        List<Case.Branch> branches = new ArrayList<>();
        for (Expr.When when : choice.branches()) {
            branches.add(new Case.Branch(compile(when.condition()), compile(when.result())));
        }
        return new Case(branches, compile(choice.otherwise()), context);
    }

    private Evaluator compilePath(Expr.PathOf path) {
        Evaluator[] parts = new Evaluator[1 + path.hops().size()];
        Arrays.setAll(parts, i -> new Slot((i == 0 ? path.start() : path.hops().get(i - 1)).slot()));
        return new Application(Constructors::paths, parts, context);
    }

    private GraphReader graph() {
        return context.functions().graph();
    }

    private record Slot(int slot) implements Evaluator {
        @Override
        public Column evaluate(Batch rows) {
            return rows.column(slot);
        }
    }
}
