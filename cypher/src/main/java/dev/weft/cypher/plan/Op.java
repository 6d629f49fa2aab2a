package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.path.Course;
import dev.weft.cypher.path.Walk;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// One operation of a plan. `live` and `returned` list the variables that something later still needs.
public sealed interface Op {
    default boolean writes() {
        return switch (this) {
            case Write _ -> true;
            case Call call -> call.body().writes();
            case CallProcedure call -> Steps.writes(call.step());
            case InTransactions batches -> batches.batch().writes();
            case Union union -> union.branches().stream().anyMatch(Chain::writes);
            default -> false;
        };
    }

    /// Whether it runs transactions of its own.
    default boolean commits() {
        return this instanceof InTransactions || (this instanceof CallProcedure call && Steps.commits(call.step()));
    }

    /// Whether it only reads, and treats each row by itself, so that threads can share its rows out.
    default boolean isRowWise() {
        return switch (this) {
            case Reach reach -> !reach.course().pooled();
            case Aggregate _, Distinct _, Sort _, Page _, Barrier _, InTransactions _ -> false;
            default -> !writes();
        };
    }

    /// Every node, or every one with a label, for each row.
    record ScanNodes(Variable node, @Nullable String label) implements Op {}

    /// The nodes with all, or `any`, of a list of labels: at least those whose `keys` equal `values`. Whether an index
    /// serves is found out for each row. If it is `repeated`, the statement builds a hash table for a label with none.
    record FindNodes(Variable node, Expr labels, boolean any, List<String> keys, List<Expr> values, boolean repeated)
            implements Op {
        public @Nullable String fixedLabel() {
            return labels instanceof Expr.Literal(List<?> names) ? (String) names.getFirst() : null;
        }
    }

    /// The nodes whose `keys` equal `values`. Unless it is `indexed`, the statement builds a hash table for this.
    record SeekNodes(Variable node, @Nullable String label, List<String> keys, List<Expr> values, boolean indexed)
            implements Op {}

    /// The relationships whose keys in an index equal `values`.
    record SeekRelationships(Variable relationship, Subject index, List<Expr> values) implements Op {}

    /// Runs a seek for each distinct element of a list, which it is given in the variable that it then binds.
    record SeekEach(Variable entity, Expr list, Op seek) implements Op {}

    /// At least the nodes or relationships whose first keys in an index equal `leading`, and whose next key is within
    /// the `limits`. With an `order`, the first sort after it may end it early.
    record ScanIndex(Variable entity, Subject index, List<Expr> leading, List<Limit> limits, Order order)
            implements Op {
        public enum Order {
            ANY,
            ASCENDING,
            DESCENDING
        }

        /// Whether the limits are parts of a text. They then all are.
        public boolean isByParts() {
            return !limits.isEmpty() && limits.getFirst().relation().isOfPart();
        }

        /// Whether it is of all the nodes that have the first key, as for `max()`.
        public boolean isOfAnyValue() {
            return index.entity() == EntityKind.NODE
                    && leading.isEmpty()
                    && !limits.isEmpty()
                    && limits.stream().allMatch(limit -> limit.relation() == Relation.IS_NOT_NULL);
        }
    }

    /// Gives all the `targets` the number of nodes with a label, or of all nodes.
    record CountNodes(@Nullable String label, List<Variable> targets) implements Op {}

    /// Joins each row to those rows of `build` whose `keys` are equivalent to `values`. `build` runs once, by itself.
    record HashJoin(Chain build, List<Variable> keys, List<Expr> values, List<Variable> returned) implements Op {}

    /// The node with this `id()`, or this `elementId()`.
    record SeekById(Variable node, Expr id, boolean elementId) implements Op {}

    /// The relationship with this `id()`, or this `elementId()`.
    record SeekRelationshipById(Variable relationship, Expr id, boolean elementId) implements Op {}

    /// Drops the rows where a variable from an earlier clause is null, and fails if it is anything else but a node.
    record RequireNode(Variable node) implements Op {}

    /// One hop from `from`, by none of the relationships that are `taken`. With `into`, `to` is bound already.
    record Expand(
            Variable from, Variable relationship, Variable to, Heading heading, List<Variable> taken, boolean into)
            implements Op {}

    /// How many rows an [Expand] would give, or with `onlyLoops`, how many of those would lead back to `from`.
    record Degree(Variable from, Heading heading, List<Variable> taken, boolean onlyLoops, Variable target)
            implements Op {}

    /// Gives `weight` the number of relationships that match both headings, which `search` does the slow way. With
    /// `type`, it counts each type by itself, and gives that its name.
    record TypeCount(Heading forwards, Heading backwards, @Nullable Variable type, Variable weight, Chain search)
            implements Op {}

    /// Joins neighbouring rows that agree on `keys`. `weight` is their number, or the sum of `each`, and never 0.
    record Weigh(List<Variable> keys, @Nullable Variable each, Variable weight) implements Op {}

    /// The ends of several hops, without repeats.
    record Reach(Course course) implements Op {}

    /// A variable-length or a shortest path. `paths` are what its own conditions read off it, and `endPredicates`
    /// choose the far ends that a selector searches for.
    record Traverse(Walk walk, List<Step.Assignment> paths, List<Expr> endPredicates) implements Op {}

    record Filter(List<Expr> predicates) implements Op {}

    record Project(List<Step.Assignment> assignments) implements Op {}

    record Unwind(Step.Unwind step) implements Op {}

    record CallProcedure(Step.CallProcedure step) implements Op {}

    record LoadCsv(Step.LoadCsv step) implements Op {}

    /// `row` is a spare variable for each row as a whole.
    record Show(Step.Show step, Variable row) implements Op {}

    record Aggregate(Step.Aggregate step) implements Op {}

    record Distinct(List<Variable> keys) implements Op {}

    record Sort(List<Step.SortKey> keys, List<Variable> live) implements Op {}

    /// An `exhaustive` page reads its input to the end, because that writes.
    ///
    /// @param isFixed its bounds are the same however often they are computed
    record Page(Step.Page step, boolean exhaustive, boolean isFixed) implements Op {}

    /// Joins each row to its matches, or to nulls. `rowNumber` is a spare variable to tell the rows apart by.
    record OptionalMatch(Chain search, List<Variable> returned, Variable rowNumber) implements Op {
        /// Null unless the search starts with one.
        public @Nullable SeekNodes firstSeek() {
            return search.ops().getFirst() instanceof SeekNodes seek ? seek : null;
        }
    }

    /// A MATCH that counts the rows of a file that it finds nothing for. `names` are those of its nodes.
    record WatchedMatch(Chain search, Variable origin, List<String> names, Variable rowNumber) implements Op {}

    /// Runs `body` for each row. With `unit`, the row then passes on once, as it was.
    record Call(Chain body, List<Variable> returned, boolean unit, boolean optional) implements Op {}

    /// Runs `batch` on so many rows at a time, each in a new transaction. Only a barrier can follow it.
    ///
    /// @param carried the variables that come in
    /// @param passed those of them that go on
    /// @param returned the new ones that `batch` gives
    /// @param holdsNothing the statement's own transaction holds nothing of the graph, so needs no old versions kept
    record InTransactions(
            Step.InTransactions step,
            Chain batch,
            List<Variable> carried,
            List<Variable> passed,
            List<Variable> returned,
            boolean holdsNothing)
            implements Op {}

    /// The rows of each branch in turn.
    ///
    /// @param wider a scan that may stand in for it, as a filter after it drops all that it would not have given
    record Union(List<Chain> branches, List<List<Variable>> outputs, List<Variable> targets, @Nullable ScanNodes wider)
            implements Op {}

    /// Holds every row until the writes before it are done, and starts the transaction's next command.
    record Barrier(List<Variable> live) implements Op {}

    /// An op that changes the graph. From here to the next barrier, the chain reads the latest state.
    sealed interface Write extends Op {}

    /// Its rows can be created in any order, on any number of threads.
    ///
    /// @param settings as in [Step.Create]
    record Create(List<NewElement> elements, List<Change> settings) implements Write {}

    /// Matches, and creates `elements` for the rows that found nothing.
    ///
    /// @param detour another search, for rows that would take `match` through too many relationships or nodes
    /// @param identity where there are any, rows that agree on these would create the same thing, and rows that don't
    ///   can't affect each other, so a batch is merged at once. Otherwise it goes row by row.
    /// @param undirected the first two of `identity` are the ends of a relationship that matches either way round
    /// @param settings the first items of ON CREATE, as in [Step.Create]; `onCreate` has the rest
    /// @param ordered whether ON CREATE and ON MATCH must keep the order of the rows between them
    /// @param suspectMaps the changes that may, for some rows, alter the keys that the node is sought by
    /// @param commutes whether it merges a node that is the same whichever row creates it
    /// @param used whether a later op needs an element
    /// @param live the variables that come in and are needed, here or later
    record Merge(
            OptionalMatch match,
            @Nullable OptionalMatch detour,
            List<NewElement> elements,
            @Nullable List<Variable> identity,
            boolean undirected,
            List<Change> settings,
            Mutations onCreate,
            Mutations onMatch,
            boolean ordered,
            List<Change.SetProperties> suspectMaps,
            boolean commutes,
            boolean used,
            List<Variable> live)
            implements Write {
        /// Whether it merges one node, a batch at a time.
        public boolean mergesNode() {
            return identity != null && elements.size() == 1 && elements.getFirst() instanceof NewElement.NewNode;
        }

        public @Nullable Expand firstHop() {
            return (Expand) match.search().ops().stream().filter(Expand.class::isInstance).findFirst().orElse(null);
        }

        /// Whether only the rows that agree on `identity`, or have found the same element, need stay in order.
        public boolean isDivisible() {
            return identity != null && elements.size() == 1 && !ordered && suspectMaps.isEmpty();
        }

        public boolean updates() {
            return !onCreate.writes().isEmpty() || !onMatch.writes().isEmpty();
        }

        /// Whether the rows must be given the elements.
        public boolean bindsElements() {
            return used || updates();
        }
    }

    /// A call whose rows can't affect each other, so that `body` takes whole batches. With `unit`, they then pass on.
    record BatchCall(Chain body, boolean unit) implements Write {}

    /// `live` are the variables that come in and are needed, here or later.
    record Update(Mutations mutations, List<Variable> live) implements Write {}

    record Delete(Step.Delete step) implements Write {}
}
