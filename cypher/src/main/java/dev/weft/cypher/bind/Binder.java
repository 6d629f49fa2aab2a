package dev.weft.cypher.bind;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.BoundStatement;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Listing;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.cypher.syntax.Source;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/// Binds whole statements.
public final class Binder {
    private Binder() {}

    /// Parses and binds a statement, leaving its literals in place.
    public static BoundStatement bind(String text) {
        return bind(new Binding(new Source(text), new Procedures(List.of()), false));
    }

    static BoundStatement bind(Binding binding) {
        Command command = binding.source.parse();
        BoundStatement.Mode mode =
                switch (command) {
                    case Command.Explain explain ->
                            explain.profile() ? BoundStatement.Mode.PROFILE : BoundStatement.Mode.EXPLAIN;
                    default -> BoundStatement.Mode.RUN;
                };
        return new BoundStatement(statement(command, binding), mode);
    }

    private static Statement statement(Command command, Binding binding) {
        return switch (command) {
            // A plan is shown with its literals.
            case Command.Explain explain ->
                    statement(explain.command(), new Binding(binding.source, binding.procedures, false));
            case Command.Run run when run.query().soleClause() instanceof Clause.CallProcedure call ->
                    query(new ProcedureBinder(call, new Scope(binding)).standalone(), binding);
            case Command.Run run -> query(QueryBinder.statement(run.query(), new Scope(binding)), binding);
            case Command.RunPeriodically run -> query(BatchBinder.periodic(run, new Scope(binding)), binding);
            case Command.Maintain maintain -> Statement.Maintenance.valueOf(maintain.task());
            case Command.Show show -> query(show(show, binding), binding);
            case Command.EditUsers edit -> {
                ExpressionBinder binder = new ExpressionBinder(new Scope(binding));
                List<Expr> arguments = edit.arguments().stream().map(each -> binder.bind(each).expr()).toList();
                yield new Statement.EditUsers(edit.edit(), arguments, binding.parameters());
            }
            case Command.DoNothing _ -> new Statement.Query(List.of(), List.of(), 0, Set.of());
            case Command.EditSchema edit ->
                    new Statement.EditSchema(edit.edit(), query(arguments(edit, binding), binding));
        };
    }

    private static Statement.Query query(QueryBinder.Result result, Binding binding) {
        List<Statement.Output> columns = new ArrayList<>();
        result.columns().forEach((name, symbol) -> columns.add(new Statement.Output(name, symbol.use())));
        return new Statement.Query(result.steps(), columns, binding.slots(), binding.parameters());
    }

    private static QueryBinder.Result arguments(Command.EditSchema edit, Binding binding) {
        Scope scope = new Scope(binding);
        List<Step.Assignment> values = new ArrayList<>();
        BiConsumer<String, @Nullable Expression> add =
                (column, given) -> {
                    if (given != null) {
                        Expr value = new ExpressionBinder(new Scope(binding)).bind(given).expr();
                        values.add(new Step.Assignment(scope.define(column, Type.ANY).use(), value));
                    }
                };
        add.accept("name", edit.name());
        add.accept("options", edit.options());
        return new QueryBinder.Result(List.of(new Step.Project(values)), scope.own());
    }

    private static QueryBinder.Result show(Command.Show show, Binding binding) {
        Listing listing = Listing.valueOf(show.listing());
        Scope scope = new Scope(binding);
        List<Expr> ids = show.ids().stream().map(id -> new ExpressionBinder(scope).bind(id).expr()).toList();
        Map<String, Variable> columns = new LinkedHashMap<>();
        for (String column : listing.columns()) {
            columns.put(column, scope.define(column, Type.ANY).use());
        }
        Block block = new Block();
        block.add(new Step.Show(listing, ids, columns));
        if (show.types() != null) {
            Expr type = new Expr.Ref(requireNonNull(columns.get("type")));
            block.add(new Step.Filter(Build.call("IN", type, new Expr.Literal(show.types()))));
        }
        Clause.With yielded = show.yielded();
        List<String> starred = show.brief() ? listing.briefColumns() : listing.columns();
        Scope result =
                new ProjectionBinder(scope, block)
                        .with(
                                new Clause.With(
                                        spelledOut(yielded.projection(), starred), yielded.where(), yielded.span()));
        if (show.returned() != null) {
            result = new ProjectionBinder(result, block).returned(show.returned(), false);
        }
        return new QueryBinder.Result(block.finish(), result.own());
    }

    /// `YIELD *` keeps the listing's order, where `WITH *` would sort the names.
    private static Clause.Projection spelledOut(Clause.Projection projection, List<String> columns) {
        if (!projection.star()) {
            return projection;
        }
        Span span = projection.span();
        List<Clause.Item> items =
                columns.stream()
                        .map(column -> new Clause.Item(new Expression.Identifier(column, span), null, span))
                        .toList();
        return new Clause.Projection(false, false, items, projection.paging(), span);
    }
}
