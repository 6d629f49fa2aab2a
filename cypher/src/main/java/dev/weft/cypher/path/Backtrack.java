package dev.weft.cypher.path;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// Decides whether any trail of some length leads to a node, by searching back from it, depth first, through the nodes
/// that each shorter length is known to reach.
final class Backtrack {
    private final Course course;
    private final HopFilter filter;

    // For each length: where the search stands, and the hops back from there.
    private final Frontier[] places;
    private final @Nullable Wave[] waves;

    Backtrack(Course course, HopFilter filter) {
        this.course = course;
        this.filter = filter;
        places = new Frontier[course.max() + 1];
        waves = new Wave[places.length];
        Arrays.setAll(places, _ -> new Frontier(filter.context.memory()));
    }

    /// If there is such a trail, adds the node to `found` with it. The node has passed its own tests.
    ///
    /// @param reached for each length below `length`, exactly the nodes that a trail leads to
    boolean find(int node, int length, List<NodeSet> reached, Frontier found) {
        places[length].clear(0);
        places[length].add(node);
        boolean exists = leadsToStart(length, reached);
        if (exists) {
            found.add(node, places[0], 0);
        }
        return exists;
    }

    private boolean leadsToStart(int length, List<NodeSet> reached) {
        Frontier here = places[length];
        if (length == 0 || here.size() == 0) {
            return here.size() > 0;
        }
        Frontier before = places[length - 1];
        Wave wave = waveAt(length);
        wave.blocked.clear();
        wave.open(here, 0, here.size());
        for (int count = wave.next(); count > 0; count = wave.next()) {
            before.clear(here.width() + 1);
            for (int hop = 0; hop < count; hop++) {
                if (reached.get(length - 1).contains(wave.node(hop))) {
                    wave.take(hop, before);
                }
            }
            if (leadsToStart(length - 1, reached)) {
                return true;
            }
        }
        return false;
    }

    private Wave waveAt(int length) {
        Wave wave = waves[length];
        if (wave == null) {
            wave = new Wave(backwards(course.segments().get(course.segmentAt(length))), filter, places[length]);
            waves[length] = wave;
        }
        return wave;
    }

    /// The search only stands on nodes that have passed the tests of the hop's far end alone, so it drops those.
    private static Pattern.Segment backwards(Pattern.Segment segment) {
        List<Variable> others = List.of(segment.nodes().getFirst(), segment.legs().getFirst().relationship());
        List<Expr> predicates =
                segment.predicates().stream()
                        .filter(predicate -> !Collections.disjoint(Exprs.freeVariables(predicate), others))
                        .toList();
        return new Pattern.Segment(1, 1, segment.nodes(), segment.legs(), predicates).reversed();
    }
}
