package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Listing;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.read.SchemaListing;
import dev.weft.cypher.relational.Project;
import dev.weft.cypher.relational.Unwind;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Builds the operators of a SHOW. Its listing is a list of maps, unwound and taken apart.
final class Shows {
    private Shows() {}

    static Operator build(Operator input, Op.Show show, LaneContext context) {
        Execution.Environment environment = context.execution.environment;
        Listing listing = show.step().listing();
        List<@Nullable Object> ids = new ArrayList<>();
        show.step().ids().forEach(id -> ids.add(context.valueOf(id)));
        Expr rows =
                new Expr.Literal(
                        listing.isOfSchema()
                                ? SchemaListing.rows(listing, environment.transaction())
                                : environment.host().list(listing, ids, environment.access()));
        Expr row = new Expr.Ref(show.row());
        List<Step.Assignment> columns = new ArrayList<>();
        show.step()
                .columns()
                .forEach((name, target) -> columns.add(new Step.Assignment(target, new Expr.Property(row, name))));
        return new Project(new Unwind(input, new Step.Unwind(rows, show.row()), context), columns, context);
    }
}
