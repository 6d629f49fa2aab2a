package dev.weft.cypher.procedure.apoc;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One search of `apoc.path.*`. It goes breadth first, and only as far as its results are asked for.
final class PathExpander {
    /// What may not be repeated: in one path, or in the whole search.
    enum Uniqueness {
        RELATIONSHIP_PATH,
        NODE_PATH,
        RELATIONSHIP_GLOBAL,
        NODE_GLOBAL,
        NONE
    }

    /// A path, as its last step.
    record Visit(NodeRef node, int depth, @Nullable RelationshipRef via, @Nullable Visit before) {
        PathRef path() {
            RelationshipRef[] relationships = new RelationshipRef[depth];
            Visit visit = this;
            for (; visit.before != null; visit = visit.before) {
                relationships[visit.depth - 1] = requireNonNull(visit.via);
            }
            return new PathRef(visit.node, List.of(relationships));
        }
    }

    /// Roughly, with its node, its relationship, and its places in the queue and the set.
    private static final int VISIT_BYTES = 100;

    private static final Pattern SIGNS = Pattern.compile("[<>:]");

    private final ProcedureContext context;
    private final PathFilters filters;
    private final Uniqueness uniqueness;
    private final long maxLevel;
    private final List<Neighbours> ways = new ArrayList<>();
    private final Queue<Visit> pending = new ArrayDeque<>();
    private final IntHashSet seen = new IntHashSet();
    private long wanted;

    PathExpander(ProcedureContext context, @Nullable Object starts, Options options, Uniqueness uniqueness) {
        this.context = context;
        this.uniqueness = uniqueness;
        filters = new PathFilters(context, options);
        maxLevel = options.integer("maxLevel", -1, -1);
        wanted = options.integer("limit", -1, -1);
        chooseWays(PathFilters.entries(options, "relationshipFilter"));
        for (NodeRef start : PathFilters.nodesIn(context, "startNode", starts)) {
            pending.add(new Visit(start, 0, null, null));
            if (uniqueness == Uniqueness.NODE_GLOBAL) {
                seen.add(start.id());
            }
        }
    }

    /// Null at the end.
    @Nullable Visit next() {
        while (wanted != 0 && !pending.isEmpty()) {
            context.transaction().cancellation().check();
            Visit visit = pending.remove();
            PathFilters.Verdict verdict = filters.judge(visit.node, visit.depth);
            if (verdict.goesOn() && visit.depth != maxLevel) {
                expand(visit);
            }
            if (verdict.isResult()) {
                wanted--;
                return visit;
            }
        }
        return null;
    }

    /// A result of [#next], and those after it.
    @SuppressWarnings("NullAway") // The null that ends the stream is never in it.
    Stream<Visit> from(@Nullable Visit first) {
        return Stream.iterate(first, Objects::nonNull, _ -> next());
    }

    private void chooseWays(List<String> filter) {
        Set<String> outgoing = new LinkedHashSet<>();
        Set<String> incoming = new LinkedHashSet<>();
        for (String entry : filter.isEmpty() ? List.of("") : filter) {
            // An arrowhead may be on either side of the type. Of two, `<` wins.
            int open = entry.indexOf('`');
            int close = entry.lastIndexOf('`');
            String signs = open < close ? entry.substring(0, open) + entry.substring(close) : entry;
            String type = open < close ? entry.substring(open + 1, close) : SIGNS.matcher(entry).replaceAll("").strip();
            if (!signs.contains("<")) {
                outgoing.add(type);
            }
            if (signs.contains("<") || !signs.contains(">")) {
                incoming.add(type);
            }
        }
        addWay(Direction.OUTGOING, outgoing);
        addWay(Direction.INCOMING, incoming);
    }

    /// The empty name stands for any type.
    private void addWay(Direction direction, Set<String> types) {
        if (!types.isEmpty()) {
            ways.add(new Neighbours(context, direction, types.contains("") ? List.of() : List.copyOf(types)));
        }
    }

    private void expand(Visit from) {
        // A loop is met in both directions.
        Set<RelationshipRef> loops = new HashSet<>();
        for (Neighbours way : ways) {
            way.of(
                    from.node,
                    relationship -> {
                        int node = relationship.otherEnd(from.node.id());
                        if ((node != from.node.id() || loops.add(relationship)) && isNew(from, relationship, node)) {
                            context.holding().addValueBytes(VISIT_BYTES);
                            pending.add(new Visit(new NodeRef(node), from.depth + 1, relationship, from));
                        }
                    });
        }
    }

    private boolean isNew(Visit from, RelationshipRef relationship, int node) {
        return switch (uniqueness) {
            case NODE_GLOBAL -> seen.add(node);
            case RELATIONSHIP_GLOBAL -> seen.add(relationship.id());
            case NODE_PATH -> noneOnPath(from, visit -> visit.node.id() == node);
            case RELATIONSHIP_PATH -> noneOnPath(from, visit -> relationship.equals(visit.via));
            case NONE -> true;
        };
    }

    private static boolean noneOnPath(Visit last, Predicate<Visit> test) {
        Visit visit = last;
        while (visit != null && !test.test(visit)) {
            visit = visit.before;
        }
        return visit == null;
    }
}
