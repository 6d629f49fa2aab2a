package dev.weft.cypher.ast;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

public sealed interface Clause {
    Span span();

    /// A clause that writes.
    sealed interface Update extends Clause {}

    /// These follow WITH or RETURN as a part of it, or stand alone.
    sealed interface Paging extends Clause {}

    record Match(boolean optional, List<PathPattern> paths, @Nullable Expression where, Span span) implements Clause {}

    record Unwind(Expression list, Name element, Span span) implements Clause {}

    /// LOAD CSV, in either syntax, or the LOAD of another format.
    ///
    /// @param format the keyword after LOAD
    /// @param memgraph written as `WITH HEADER` or `NO HEADER`, which have rules of their own
    /// @param options by keyword, such as `ENCODING`; one that is a switch, such as `IGNORE BAD`, has an empty value
    record LoadCsv(
            String format,
            Expression url,
            boolean header,
            boolean memgraph,
            Map<String, String> options,
            Name row,
            Span span)
            implements Clause {}

    record With(Projection projection, @Nullable Expression where, Span span) implements Clause {}

    record Return(Projection projection, Span span) implements Clause {}

    record Projection(boolean distinct, boolean star, List<Item> items, List<Paging> paging, Span span) {}

    /// One column of WITH or RETURN.
    ///
    /// @param span takes in any parentheses around the expression, since its text names a column that has no alias
    record Item(Expression expression, @Nullable Name alias, Span span) {}

    record OrderBy(List<SortItem> items, Span span) implements Paging {}

    record SortItem(Expression expression, boolean descending) {}

    record Skip(Expression count, Span span) implements Paging {}

    record Limit(Expression count, Span span) implements Paging {}

    record Finish(Span span) implements Clause {}

    /// `CALL {…}`.
    ///
    /// @param imports null if no parentheses follow CALL, so that a leading WITH does the importing
    record CallSubquery(
            boolean optional, @Nullable Imports imports, Query query, @Nullable Batching batching, Span span)
            implements Clause {}

    /// CALL of a procedure.
    ///
    /// @param arguments null if there are no parentheses
    /// @param yields empty for `YIELD *`, and without YIELD
    record CallProcedure(
            boolean optional,
            Name name,
            @Nullable List<Expression> arguments,
            List<Yield> yields,
            @Nullable Expression where,
            Span span)
            implements Clause {}

    record Yield(Name output, Name variable) {}

    /// IN TRANSACTIONS. Null means that the option was not given.
    ///
    /// @param onError the keyword after ON ERROR
    record Batching(
            @Nullable Expression concurrency,
            @Nullable Expression rows,
            String onError,
            @Nullable Name status,
            Span span) {}

    record Imports(boolean star, List<Name> names) {}

    record Create(List<PathPattern> paths, Span span) implements Update {}

    record Merge(PathPattern path, List<Edits> onCreate, List<Edits> onMatch, Span span) implements Update {}

    /// SET or REMOVE.
    record Edits(List<Edit> edits, Span span) implements Update {}

    record Delete(List<Expression> targets, boolean detach, Span span) implements Update {}

    record Foreach(Name element, Expression list, List<Update> body, Span span) implements Update {}
}
