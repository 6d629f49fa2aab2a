package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Mutations;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.Subject;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// How threads can share ops that write, where the order of their rows matters to nothing that follows.
///
/// @param spread the first ops, whose rows can go through in any order
/// @param partitioned the MERGE or SET after them, if it needs only the rows of each one target to stay in order
/// @param following the ops that can go on with the rows of a partition
/// @param rest the ops that are left
public record WriteSplit(List<Op> spread, Op.@Nullable Write partitioned, List<Op> following, List<Op> rest) {
    public static WriteSplit of(List<Op> ops, List<Definition> schema) {
        int at = 0;
        while (at < ops.size() && (isSpread(ops.get(at)) && !isLoneMerge(ops, at))) {
            at++;
        }
        List<Op> spread = ops.subList(0, at);
        List<Subject> unique = schema.stream().filter(each -> each.kind().isUnique()).map(Definition::subject).toList();
        Variable target = at < ops.size() && fitsInRounds(spread) ? targetOf(ops.get(at), spread, unique) : null;
        if (target == null) {
            return new WriteSplit(spread, null, List.of(), ops.subList(at, ops.size()));
        }
        int end = at + 1;
        while (end < ops.size() && canFollow(ops.get(end), target, unique)) {
            end++;
        }
        if (end < ops.size()
                && ops.get(end) instanceof Op.Aggregate(Step.Aggregate step)
                && readsGraph(Steps.expressions(step))) {
            return new WriteSplit(spread, null, List.of(), ops.subList(at, ops.size()));
        }
        return new WriteSplit(spread, (Op.Write) ops.get(at), ops.subList(at + 1, end), ops.subList(end, ops.size()));
    }

    /// The same ops, with the body of a last call that returns nothing in its place. That changes only the last rows.
    public static List<Op> openLastCall(List<Op> ops) {
        if (ops.isEmpty() || !(ops.getLast() instanceof Op.BatchCall(Chain body, boolean unit)) || !unit) {
            return ops;
        }
        return Stream.concat(ops.stream().limit(ops.size() - 1), openLastCall(body.ops()).stream()).toList();
    }

    private static boolean isSpread(Op op) {
        return switch (op) {
            case Op.BatchCall call -> call.body().ops().stream().allMatch(WriteSplit::isSpread);
            case Op.Merge merge -> merge.commutes();
            case Op.Create _ -> true;
            default -> op.isRowWise();
        };
    }

    /// MERGEs that are spread take turns to create. That suits the ends of an edge list, which are nearly all found,
    /// but not one that is the only write.
    private static boolean isLoneMerge(List<Op> ops, int at) {
        return ops.get(at) instanceof Op.Merge && ops.stream().filter(Op::writes).count() == 1;
    }

    /// A round holds all the rows of its morsels, so they must not multiply beyond measure.
    private static boolean fitsInRounds(List<Op> ops) {
        return growth(ops) <= 1;
    }

    /// 1 for each hop, and more for what may give any number of rows.
    private static int growth(List<Op> ops) {
        int growth = 0;
        for (Op op : ops) {
            growth +=
                    switch (op) {
                        case Op.Expand expand -> expand.into() ? 0 : 1;
                        case Op.OptionalMatch match -> growth(match.search().ops());
                        case Op.WatchedMatch match -> growth(match.search().ops());
                        case Op.Merge merge -> growth(merge.match().search().ops());
                        case Op.BatchCall call -> call.unit() ? 0 : growth(call.body().ops());
                        case Op.ScanNodes _,
                                Op.ScanIndex _,
                                Op.FindNodes _,
                                Op.SeekEach _,
                                Op.Traverse _,
                                Op.LoadCsv _,
                                Op.Call _,
                                Op.Union _ ->
                                2;
                        default -> 0;
                    };
        }
        return growth;
    }

    /// What an op writes, if it reads nothing else that another partition may be writing.
    private static @Nullable Variable targetOf(Op op, List<Op> before, List<Subject> unique) {
        if (op instanceof Op.Update(Mutations mutations, _)) {
            return mutations.target() != null && isPrivate(mutations, keptKeys(before, mutations), unique)
                    ? mutations.target()
                    : null;
        }
        if (!(op instanceof Op.Merge merge) || !merge.isDivisible() || !fitsInRounds(List.of(merge))) {
            return null;
        }
        NewElement element = merge.elements().getFirst();
        List<String> kept = ((Expr.MapOf) element.properties()).keys();
        return isPrivate(merge.onCreate(), kept, unique)
                        && isPrivate(merge.onMatch(), kept, unique)
                        && before.stream().noneMatch(earlier -> mayMerge(earlier, element))
                ? element.variable()
                : null;
    }

    /// The keys that the target was found by, and that it is given again.
    private static List<String> keptKeys(List<Op> before, Mutations mutations) {
        List<String> kept = new ArrayList<>();
        for (Op op : before) {
            if (op instanceof Op.WatchedMatch match) {
                kept.addAll(keptKeys(match.search().ops(), mutations));
            } else if (op instanceof Op.SeekNodes seek
                    && seek.node().equals(mutations.target())
                    && !readsGraph(seek.values())) {
                IntStream.range(0, seek.keys().size())
                        .filter(i -> KeptKeys.keep(mutations.writes(), seek.keys().get(i), seek.values().get(i)))
                        .forEach(i -> kept.add(seek.keys().get(i)));
            }
        }
        return kept;
    }

    /// Whether an earlier op could create what a partition has been told is missing.
    private static boolean mayMerge(Op earlier, NewElement element) {
        return switch (earlier) {
            case Op.BatchCall call -> call.body().ops().stream().anyMatch(inner -> mayMerge(inner, element));
            case Op.Merge merge ->
                    element instanceof NewElement.NewNode
                            && Set.copyOf(merge.elements().getFirst().names()).equals(Set.copyOf(element.names()));
            default -> false;
        };
    }

    /// One row may free a unique key for a later one to take, so those keep the order of all rows.
    private static boolean isPrivate(Mutations mutations, List<String> keptKeys, List<Subject> unique) {
        NameSet keys = new NameSet();
        NameSet labels = new NameSet();
        for (Change change : mutations.changes()) {
            switch (change) {
                case Change.SetProperty set -> keys.add(set.key());
                case Change.SetProperties set -> keys.addKeysOf(set.map());
                case Change.SetLabels set -> set.labels().forEach(labels::add);
            }
        }
        NameSet uniqueKeys = new NameSet();
        NameSet uniqueLabels = new NameSet();
        for (Subject subject : unique) {
            subject.keys().stream().filter(key -> !keptKeys.contains(key)).forEach(uniqueKeys::add);
            uniqueLabels.add(subject.label());
        }
        return mutations.writes().isEmpty()
                || (mutations.target() != null && !keys.overlaps(uniqueKeys) && !labels.overlaps(uniqueLabels));
    }

    private static boolean canFollow(Op op, Variable target, List<Subject> unique) {
        return switch (op) {
            case Op.Update(Mutations mutations, _) ->
                    target.equals(mutations.target()) && isPrivate(mutations, List.of(), unique);
            case Op.Project project -> !readsGraph(Steps.expressions(new Step.Project(project.assignments())));
            case Op.Filter filter -> !readsGraph(filter.predicates());
            case Op.Create(List<NewElement> elements, List<Change> settings) ->
                    elements.stream().allMatch(element -> element.properties() instanceof Expr.MapOf)
                            && !readsGraph(Steps.expressions(new Step.Create(elements, settings)));
            default -> false;
        };
    }

    private static boolean readsGraph(List<Expr> expressions) {
        return Planning.contains(
                new Expr.ListOf(expressions),
                part ->
                        part instanceof Expr.Property
                                || part instanceof Expr.HasLabel
                                || part instanceof Expr.Subquery
                                || (part instanceof Expr.Call call && Planning.function(call).readsGraph()));
    }
}
