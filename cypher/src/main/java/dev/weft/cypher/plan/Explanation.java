package dev.weft.cypher.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.api.PlanDescription;
import dev.weft.api.PlanDescription.Measurement;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.path.Course;
import dev.weft.cypher.path.Walk;
import dev.weft.cypher.syntax.Secrets;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Describes a plan for EXPLAIN and PROFILE, with Neo4j's names for the operators that have a counterpart there.
final class Explanation {
    private record Text(String operator, String details, List<Variable> binds, List<Chain> subplans) {
        Text(String operator, String details, Variable... binds) {
            this(operator, details, List.of(binds), List.of());
        }
    }

    private Explanation() {}

    static PlanDescription describe(
            Plan plan, Function<Op, @Nullable Measurement> measured, @Nullable Measurement results) {
        List<String> columns = plan.columns().stream().map(Statement.Output::name).toList();
        List<PlanDescription> inputs = describe(plan.chain(), measured);
        double rows = inputs.isEmpty() ? 1 : inputs.getFirst().estimatedRows();
        return new PlanDescription("ProduceResults", String.join(", ", columns), columns, rows, results, inputs);
    }

    /// The last operator of the chain, if it has any.
    private static List<PlanDescription> describe(Chain chain, Function<Op, @Nullable Measurement> measured) {
        List<PlanDescription> last = List.of();
        for (int i = 0; i < chain.ops().size(); i++) {
            Text text = text(chain.ops().get(i));
            List<PlanDescription> inputs = new ArrayList<>(last);
            text.subplans().forEach(subplan -> inputs.addAll(describe(subplan, measured)));
            List<String> names = text.binds().stream().map(Variable::name).toList();
            last =
                    List.of(
                            new PlanDescription(
                                    text.operator(),
                                    text.details(),
                                    names,
                                    chain.estimatedRows().get(i),
                                    measured.apply(chain.ops().get(i)),
                                    inputs));
        }
        return last;
    }

    private static Text text(Op op) {
        return switch (op) {
            case Op.ScanNodes(Variable node, String label) ->
                    new Text(label == null ? "AllNodesScan" : "NodeByLabelScan", labelled(node, label), node);

            case Op.FindNodes find when find.fixedLabel() != null ->
                    text(new Op.ScanNodes(find.node(), find.fixedLabel()));
            case Op.FindNodes find ->
                    new Text(
                            "DynamicLabelNodeLookup",
                            labelled(find.node(), Exprs.describe(find.labels())),
                            find.node());
            case Op.SeekNodes seek ->
                    new Text(
                            seek.indexed() ? "NodeIndexSeek" : "NodeHashSeek",
                            labelled(seek.node(), seek.label())
                                    + " "
                                    + Exprs.describe(new Expr.MapOf(seek.keys(), seek.values())),
                            seek.node());
            case Op.SeekRelationships(Variable relationship, Subject index, List<Expr> values) ->
                    new Text(
                            "RelationshipIndexSeek",
                            labelled(relationship, index.label())
                                    + " "
                                    + Exprs.describe(new Expr.MapOf(index.keys(), values)),
                            relationship);
            case Op.SeekEach(Variable entity, Expr list, Op seek) ->
                    new Text(
                            text(seek).operator(),
                            text(seek).details() + " FOR " + entity.name() + " IN " + Exprs.describe(list),
                            entity);
            case Op.ScanIndex scan ->
                    new Text(
                            (scan.index().entity() == EntityKind.NODE ? "Node" : "Relationship")
                                    + (scan.isByParts()
                                            ? "IndexContainsScan"
                                            : scan.leading().isEmpty()
                                                            && scan.limits().stream()
                                                                    .allMatch(
                                                                            limit ->
                                                                                    limit.relation()
                                                                                            == Relation.IS_NOT_NULL)
                                                    ? "IndexScan"
                                                    : "IndexSeekByRange"),
                            labelled(scan.entity(), scan.index().label())
                                    + "("
                                    + String.join(", ", scan.index().keys())
                                    + ")"
                                    + (scan.order() == Op.ScanIndex.Order.ANY ? "" : " " + scan.order()),
                            scan.entity());
            case Op.CountNodes(String label, List<Variable> targets) ->
                    new Text("NodeCountFromCountStore", label == null ? "" : ":" + label, targets, List.of());
            case Op.HashJoin join ->
                    new Text(
                            "ValueHashJoin",
                            join(join.values(), Exprs::describe, ", "),
                            join.returned(),
                            List.of(join.build()));
            case Op.SeekById seek ->
                    new Text(
                            seek.elementId() ? "NodeByElementIdSeek" : "NodeByIdSeek",
                            Exprs.describe(seek.id()),
                            seek.node());
            case Op.SeekRelationshipById seek ->
                    new Text(
                            seek.elementId() ? "RelationshipByElementIdSeek" : "RelationshipByIdSeek",
                            Exprs.describe(seek.id()),
                            seek.relationship());
            case Op.RequireNode require -> new Text("RequireNode", require.node().name());
            case Op.Expand(Variable from, Variable relationship, Variable to, Heading heading, _, boolean into) ->
                    new Text(
                            into ? "Expand(Into)" : "Expand(All)",
                            Arrows.of(from.name(), relationship.name(), heading, to.name()),
                            relationship,
                            to);
            case Op.Degree degree -> new Text("Degree", Arrows.of(degree), degree.target());
            case Op.TypeCount count ->
                    new Text(
                            "RelationshipCountFromCountStore",
                            Arrows.of(count),
                            List.of(count.weight()),
                            List.of(count.search()));
            case Op.Weigh weigh -> new Text("CountRepeats", names(weigh.keys()), weigh.weight());
            case Op.Reach(Course course) -> new Text("FrontierExpand", Arrows.of(course), course.end());
            case Op.Traverse(Walk walk, _, _) ->
                    new Text(traversal(walk), Arrows.of(walk.edge()), walk.edge().variable());
            case Op.Filter filter -> new Text("Filter", join(filter.predicates(), Exprs::describe, " AND "));
            case Op.Project(List<Step.Assignment> assignments) ->
                    new Text(
                            "Projection",
                            join(
                                    assignments,
                                    each -> Exprs.describe(each.value()) + " AS " + each.target().name(),
                                    ", "),
                            assignments.stream().map(Step.Assignment::target).toList(),
                            List.of());
            case Op.Unwind(Step.Unwind step) ->
                    new Text("Unwind", Exprs.describe(step.list()) + " AS " + step.target().name(), step.target());
            case Op.LoadCsv load -> new Text("LoadCSV", Secrets.blank(Exprs.describe(load.step().url())));
            case Op.Show show -> new Text("Show", show.step().listing().name());
            case Op.Aggregate(Step.Aggregate step) ->
                    new Text(
                            "EagerAggregation",
                            Stream.concat(
                                            step.keys().stream().map(Variable::name),
                                            step.aggregations().stream().map(Explanation::aggregation))
                                    .collect(Collectors.joining(", ")),
                            step.aggregations().stream().map(Step.Aggregation::target).toList(),
                            List.of());
            case Op.CallProcedure(Step.CallProcedure step) ->
                    new Text(
                            "ProcedureCall",
                            step.procedure().name() + "(" + join(step.arguments(), Exprs::describe, ", ") + ")",
                            step.yields().stream().map(Step.Yield::target).toList(),
                            List.of());
            case Op.Distinct distinct -> new Text("Distinct", names(distinct.keys()));
            case Op.Sort sort ->
                    new Text(
                            "Sort",
                            join(
                                    sort.keys(),
                                    key -> key.variable().name() + (key.descending() ? " DESC" : " ASC"),
                                    ", "));
            case Op.Page(Step.Page(Expr skip, Expr limit), _, _) ->
                    new Text(limit == null ? "Skip" : "Limit", (clause("SKIP", skip) + clause("LIMIT", limit)).strip());
            case Op.OptionalMatch match -> new Text("Optional", "", match.returned(), List.of(match.search()));
            case Op.WatchedMatch match -> new Text("CountUnmatched", "", List.of(), List.of(match.search()));
            case Op.Call call -> new Text("Apply", pace(true), call.returned(), List.of(call.body()));
            case Op.BatchCall call -> new Text("Apply", pace(false), List.of(), List.of(call.body()));
            case Op.InTransactions batches ->
                    new Text(
                            "TransactionApply",
                            "OF "
                                    + Exprs.describe(batches.step().rows())
                                    + " ROWS ON ERROR "
                                    + batches.step().onError(),
                            batches.returned(),
                            List.of(batches.batch()));
            case Op.Union union -> new Text("Union", "", union.targets(), union.branches());
            case Op.Barrier barrier -> new Text("Eager", names(barrier.live()));
            case Op.Create create ->
                    new Text("Create", join(create.elements(), element -> element.variable().name(), ", "));
            case Op.Merge merge ->
                    new Text(
                            "Merge",
                            pace(merge.identity() == null),
                            merge.match().returned(),
                            List.of(merge.match().search()));
            case Op.Update update -> new Text("Set", pace(update.mutations().rowByRow()));
            case Op.Delete(Step.Delete step) ->
                    new Text(step.detach() ? "DetachDelete" : "Delete", join(step.targets(), Exprs::describe, ", "));
        };
    }

    private static String traversal(Walk walk) {
        String ends = walk.intoBound() ? "(Into)" : "(All)";
        return switch (requireNonNull(walk.edge().hops()).selection()) {
            case ALL -> "VarLengthExpand" + ends;
            case ANY_SHORTEST, ALL_SHORTEST -> "ShortestPath";
            case SHORTEST, SHORTEST_GROUPS -> "StatefulShortestPath" + ends;
            case ANY_LIGHTEST, ALL_LIGHTEST -> "WeightedShortestPath" + ends;
        };
    }

    private static String aggregation(Step.Aggregation aggregation) {
        String arguments =
                aggregation.arguments().isEmpty() ? "*" : join(aggregation.arguments(), Exprs::describe, ", ");
        return aggregation.function() + (aggregation.distinct() ? "(DISTINCT " : "(") + arguments + ")";
    }

    private static String labelled(Variable node, @Nullable String label) {
        return label == null ? node.name() : node.name() + ":" + label;
    }

    private static String clause(String keyword, @Nullable Expr value) {
        return value == null ? "" : " " + keyword + " " + Exprs.describe(value);
    }

    private static String pace(boolean rowByRow) {
        return rowByRow ? "row by row" : "in batches";
    }

    private static String names(List<Variable> variables) {
        return join(variables, Variable::name, ", ");
    }

    private static <T> String join(List<T> items, Function<T, String> text, String separator) {
        return items.stream().map(text).collect(Collectors.joining(separator));
    }
}
