package dev.weft.cypher.function;

import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.function.Function;

/// A function or an operator that gives one value for each row.
public final class ScalarFunction {
    private final String name;
    private final Category category;
    private final String signature;
    private final String description;
    private final Rule rule;
    private boolean seesNulls;
    private boolean readsGraph;
    private boolean deterministic = true;
    private @Nullable Function<Call, TypedKernel> typedKernels;

    ScalarFunction(String name, Category category, String signature, String description, Rule rule) {
        this.category = category;
        this.name = name;
        this.signature = signature;
        this.description = description;
        this.rule = rule;
    }

    public String name() {
        return name;
    }

    /// Such as `left(original :: STRING, length :: INTEGER) :: STRING`. An optional parameter's name ends in `?`.
    public String signature() {
        return name + signature;
    }

    public Category category() {
        return category;
    }

    public String description() {
        return description;
    }

    public int minArity() {
        return maxArity() - countInSignature("?");
    }

    public int maxArity() {
        return countInSignature("::") - 1;
    }

    /// Whether it may read labels or properties, so that its result depends on the writes before it.
    public boolean readsGraph() {
        return readsGraph;
    }

    /// Whether, within one statement and one state of the graph, the same arguments give the same result. The result
    /// may still differ between statements, as that of `date()` does, so a cached plan must not keep it.
    public boolean deterministic() {
        return deterministic;
    }

    public Kernel newKernel(FunctionContext context) {
        Call call = new Call(this, context);
        return new RuleKernel(call, typedKernels == null ? null : typedKernels.apply(call));
    }

    Rule rule() {
        return rule;
    }

    boolean seesNulls() {
        return seesNulls;
    }

    /// Passes nulls to the rule. Otherwise any null argument makes the result null.
    public ScalarFunction seeingNulls() {
        seesNulls = true;
        return this;
    }

    public ScalarFunction readingGraph() {
        readsGraph = true;
        return this;
    }

    public ScalarFunction varying() {
        deterministic = false;
        return this;
    }

    /// Adds a typed kernel that has no state, so that all threads share it.
    public ScalarFunction typed(TypedKernel kernel) {
        return typedPerThread(_ -> kernel);
    }

    /// Adds a typed kernel that has state, or that leaves single rows to the rule.
    public ScalarFunction typedPerThread(Function<Call, TypedKernel> factory) {
        typedKernels = factory;
        return this;
    }

    private int countInSignature(String mark) {
        return (signature.length() - signature.replace(mark, "").length()) / mark.length();
    }

    private record RuleKernel(Call call, @Nullable TypedKernel typed) implements Kernel {
        @Override
        public void apply(Column[] arguments, int rows, Column out) {
            if (typed == null || !typed.tryApply(arguments, rows, out)) {
                call.evaluateAll(arguments, rows, out);
            }
        }
    }
}
