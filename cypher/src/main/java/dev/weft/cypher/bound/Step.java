package dev.weft.cypher.bound;

import dev.weft.cypher.procedure.Procedure;
import dev.weft.importer.source.FileFormat;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// One thing done to a stream of rows. A step keeps the variables before it, unless it says otherwise.
public sealed interface Step {
    /// A variable of the pattern that an earlier step has bound is a condition; the others are searched for.
    record Match(Pattern pattern, boolean optional) implements Step {}

    record Filter(Expr predicate) implements Step {}

    /// Computes new variables, in order. Renaming a variable needs no step.
    record Project(List<Assignment> assignments) implements Step {}

    record Assignment(Variable target, Expr value) {}

    record Unwind(Expr list, Variable target) implements Step {}

    /// Keeps only the keys and the aggregates' targets. DISTINCT is this with no aggregates.
    ///
    /// Within a [Call] or a subquery, the variables of the outer row are constants, and remain.
    record Aggregate(List<Variable> keys, List<Aggregation> aggregations) implements Step {}

    /// `count(*)` is `count` with no arguments.
    record Aggregation(Variable target, String function, boolean distinct, List<Expr> arguments) {}

    record Sort(List<SortKey> keys) implements Step {}

    record SortKey(Variable variable, boolean descending) {}

    /// SKIP and LIMIT, which depend on no variable.
    record Page(@Nullable Expr skip, @Nullable Expr limit) implements Step {}

    /// Reads a file once for each incoming row.
    ///
    /// @param row the whole row as a map or a list; null if the statement only reads single fields
    /// @param fields each `row.name`, `row['name']` and `row[3]` of the statement
    /// @param lineNumber present if the statement calls `linenumber()`
    /// @param file present if the statement calls `file()`
    record LoadCsv(
            Expr url,
            CsvSyntax syntax,
            @Nullable Variable row,
            List<CsvField> fields,
            @Nullable Variable lineNumber,
            @Nullable Variable file)
            implements Step {}

    /// The format and the options of a LOAD, as written. Null means that the option was not given.
    ///
    /// @param memgraph written with `WITH HEADER` or `NO HEADER`: an empty field is not null, and a short row is bad
    /// @param rowsAbove the number in `IGNORE 3 ROWS`
    record CsvSyntax(
            FileFormat format,
            boolean header,
            boolean memgraph,
            @Nullable String delimiter,
            @Nullable String quote,
            @Nullable String escape,
            @Nullable String encoding,
            @Nullable String nullIf,
            boolean ignoreExtra,
            boolean ignoreBad,
            int rowsAbove) {}

    /// A field by `name` in a file with a header, and otherwise by `index`, which is not negative.
    record CsvField(Variable target, @Nullable String name, int index) {}

    /// Makes the elements in order, so each may use those before it.
    ///
    /// @param settings the items of a SET that the planner has moved here: written-out maps, and labels to add
    record Create(List<NewElement> elements, List<Change> settings) implements Step {
        public Create(List<NewElement> elements) {
            this(elements, List.of());
        }
    }

    /// Finds `pattern`, or else makes `elements`, which bind the same variables.
    record Merge(Pattern pattern, List<NewElement> elements, List<Change> onCreate, List<Change> onMatch)
            implements Step {
        public List<Variable> variables() {
            return elements.stream().map(NewElement::variable).toList();
        }
    }

    /// SET and REMOVE.
    record Update(List<Change> changes) implements Step {}

    record Delete(List<Expr> targets, boolean detach) implements Step {}

    /// FOREACH and CALL {…}: runs `body` for each row. If it returns no variables the row passes on once, as it was.
    record Call(List<Step> body, List<Variable> returned, boolean optional) implements Step {}

    /// A call whose rows are run and committed `rows` at a time, each batch in a transaction of its own.
    ///
    /// @param status is given a map that says how the row's batch ended
    /// @param wholeBatch whether the call's body takes a batch's rows together, as a query does, and not one by one
    record InTransactions(Call call, Expr rows, OnError onError, @Nullable Variable status, boolean wholeBatch)
            implements Step {}

    /// What follows a batch that failed: the next batch, the remaining rows without running them, or the error.
    enum OnError {
        CONTINUE,
        BREAK,
        FAIL
    }

    /// Joins each row to the rows that a procedure gives for it. There is an argument for every parameter.
    record CallProcedure(Procedure procedure, List<Expr> arguments, List<Yield> yields) implements Step {}

    /// `output` is a position among the procedure's outputs.
    record Yield(int output, Variable target) {}

    /// UNION ALL: the rows of each branch in turn, with its outputs under the names of `targets`.
    record Union(List<Branch> branches, List<Variable> targets) implements Step {}

    record Branch(List<Step> steps, List<Variable> outputs) {}

    /// The rows of a listing, with the named columns bound to variables. `ids` picks some of them, if there are any.
    record Show(Listing listing, List<Expr> ids, Map<String, Variable> columns) implements Step {}
}
