package dev.weft.cypher.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.path.Course;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.value.Direction;

import java.util.StringJoiner;
import java.util.stream.Collectors;

/// Writes the hops of a plan as patterns, for an [Explanation].
final class Arrows {
    private Arrows() {}

    static String of(String from, String relationship, Heading heading, String to) {
        return "(" + from + ")" + arrow(relationship, heading, "") + node(to, heading);
    }

    static String of(Pattern.Edge edge) {
        Pattern.Hops hops = requireNonNull(edge.hops());
        Heading heading = new Heading(edge.direction(), edge.types());
        return "(%s)%s(%s)"
                .formatted(
                        edge.from().name(),
                        arrow(edge.variable().name(), heading, bounds(hops.min(), hops.max())),
                        edge.to().name());
    }

    static String of(Op.Degree degree) {
        return of(degree.from().name(), "", degree.heading(), degree.onlyLoops() ? degree.from().name() : "");
    }

    static String of(Op.TypeCount count) {
        return node("", count.backwards()) + arrow("", count.forwards(), "") + node("", count.forwards());
    }

    static String of(Course course) {
        StringBuilder text = new StringBuilder("(" + course.start().name() + ")");
        StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        for (Pattern.Segment segment : course.segments()) {
            Pattern.Leg leg = segment.legs().getFirst();
            String bounds = segment.min() == 1 && segment.max() == 1 ? "" : bounds(segment.min(), segment.max());
            Variable far = segment.equals(course.segments().getLast()) ? course.end() : segment.nodes().getLast();
            text.append(arrow(leg.relationship().name(), new Heading(leg.direction(), leg.types()), bounds));
            text.append('(').append(far.name()).append(')');
            segment.predicates().forEach(predicate -> conditions.add(Exprs.describe(predicate)));
        }
        return text.append(conditions).toString();
    }

    private static String arrow(String name, Heading heading, String bounds) {
        return "%s[%s%s%s]%s"
                .formatted(
                        heading.direction() == Direction.INCOMING ? "<-" : "-",
                        name,
                        heading.types().isEmpty() ? "" : ":" + String.join("|", heading.types()),
                        bounds,
                        heading.direction() == Direction.OUTGOING ? "->" : "-");
    }

    private static String node(String name, Heading heading) {
        return heading.labels().stream().map(label -> ":" + label).collect(Collectors.joining("", "(" + name, ")"));
    }

    private static String bounds(int min, int max) {
        return "*" + min + ".." + (max == Pattern.Hops.UNBOUNDED ? "" : max);
    }
}
