package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Chooses how to search for a pattern.
///
/// A [Search] grows by *moves*: find a node, or follow an edge. The first search always makes the cheapest move. Then,
/// for each of its moves in turn, the others are tried in its place, each followed by the cheapest again. The cheapest
/// whole search wins, so the way that a pattern is written doesn't matter. That is done for each choice of [Leaf] edges
/// that the [Demand] allows to be counted instead of followed.
final class PatternPlanner {
    /// Only so many of the cheapest moves are tried, and only in place of the first few.
    private static final int ALTERNATIVES = 8;

    private static final int MOVES_RECONSIDERED = 4;

    /// A complete search, and which move it made at each point, counting from the cheapest.
    private record Attempt(Search search, List<Integer> choices) {}

    private final Planning planning;
    private final Draft draft;
    private final Pattern pattern;
    private final Demand demand;
    private final Conditions conditions;

    private PatternPlanner(Planning planning, Draft draft, Pattern pattern, Demand demand) {
        this.planning = planning;
        this.draft = draft;
        this.pattern = pattern;
        this.demand = demand;
        conditions = new Conditions(pattern, draft.bound);
    }

    /// Returns what the search is expected to cost.
    static double plan(Planning planning, Draft draft, Pattern pattern, Demand demand) {
        return new PatternPlanner(
                        planning, draft, planning.rewrites ? PathConditions.pushDown(pattern, demand) : pattern, demand)
                .plan();
    }

    /// Plans the search as a chain of its own, and binds its variables in `draft`.
    static Op.OptionalMatch planOptional(Planning planning, Draft draft, Pattern pattern, Demand demand) {
        Variable rowNumber = planning.newVariable();
        Draft search = draft.branch();
        search.bound.add(rowNumber);
        plan(planning, search, pattern, demand.numberedBy(rowNumber));
        List<Variable> found =
                Stream.concat(Conditions.variablesOf(pattern).stream(), Stream.ofNullable(demand.weight()))
                        .filter(variable -> !draft.bound.contains(variable))
                        .toList();
        draft.bound.addAll(found);
        return new Op.OptionalMatch(search.finish(), found.stream().filter(demand.needs()).toList(), rowNumber);
    }

    private double plan() {
        List<List<Leaf>> choices = Leaf.choices(pattern, conditions, draft.bound, demand);
        Search best = cheapest(choices.getFirst());
        for (List<Leaf> leaves : choices.subList(1, choices.size())) {
            Search search = cheapest(leaves);
            best = search.totalCost() <= best.totalCost() ? search : best;
        }
        double cost = best.totalCost();
        ValueJoin.Choice searched = new ValueJoin.Choice(best.finish(), cost);
        if (WholeTypes.addCount(pattern, demand, searched.draft(), draft, planning.estimates)) {
            return 1;
        }
        ValueJoin.Choice choice = ValueJoin.choose(planning, draft, pattern, demand, searched);
        draft.append(choice.draft());
        return choice.cost();
    }

    private Search cheapest(List<Leaf> leaves) {
        Attempt best = requireNonNull(attempt(leaves, List.of(), null));
        for (int at = 0; planning.rewrites && at < Math.min(best.choices.size(), MOVES_RECONSIDERED); at++) {
            List<Integer> choices = new ArrayList<>(best.choices.subList(0, at + 1));
            for (int choice = 1; choice < ALTERNATIVES; choice++) {
                choices.set(at, choice);
                Attempt other = attempt(leaves, choices, best.search);
                if (other == null) {
                    break;
                }
                best = other.search.totalCost() < best.search.totalCost() ? other : best;
            }
        }
        return best.search;
    }

    /// Makes the `opening` moves and then the cheapest. Null if there are no such moves, or if they alone cost more
    /// than `rival` does.
    private @Nullable Attempt attempt(List<Leaf> leaves, List<Integer> opening, @Nullable Search rival) {
        Search search = new Search(planning, new Progress(pattern, conditions, demand, leaves, draft.branch()));
        List<Integer> choices = new ArrayList<>();
        for (List<Search.Move> moves = search.moves(); !moves.isEmpty(); moves = search.moves()) {
            boolean chosen = choices.size() < opening.size();
            int choice = chosen ? opening.get(choices.size()) : 0;
            if (choice >= moves.size()
                    || (chosen && rival != null && search.cost() + moves.get(choice).cost() > rival.totalCost())) {
                return null;
            }
            choices.add(choice);
            search.make(moves.get(choice));
        }
        return new Attempt(search, choices);
    }
}
