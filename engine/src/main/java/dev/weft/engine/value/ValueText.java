package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Values as text.
public final class ValueText {
    private static final int BRIEF_LENGTH = 100;

    private ValueText() {}

    /// What Cypher's `toString` gives, or null for the values that it refuses: lists, maps and parts of the graph.
    public static @Nullable String scalar(Object value) {
        return switch (value) {
            case String _, Long _, Double _, Boolean _, LocalDate _, CypherDuration _ -> value.toString();
            case LocalTime time -> time.format(DateTimeFormatter.ISO_LOCAL_TIME);
            case OffsetTime time -> time.format(DateTimeFormatter.ISO_OFFSET_TIME);
            case LocalDateTime time -> time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
            case ZonedDateTime time -> time.format(DateTimeFormatter.ISO_ZONED_DATE_TIME);
            case Point point ->
                    "point({x: "
                            + point.x()
                            + ", y: "
                            + point.y()
                            + (point.is3d() ? ", z: " + point.z() : "")
                            + ", crs: '"
                            + CoordinateSystem.withSrid(point.srid())
                            + "'})";
            default -> null;
        };
    }

    /// The value as a query would write it. Nodes and relationships, which have no literal, show their element ids.
    public static String literal(@Nullable Object value) {
        return literal(value, String::valueOf);
    }

    /// Like [#literal(Object)], with `foreign` to write objects, at any depth, that are not Cypher values.
    public static String literal(@Nullable Object value, Function<Object, String> foreign) {
        return literal(value, foreign, Integer.MAX_VALUE);
    }

    /// Like [#literal(Object, Function)], but it stops soon after `limit` characters, and only so many are right.
    public static String literal(@Nullable Object value, Function<Object, String> foreign, int limit) {
        LiteralWriter writer = new LiteralWriter(limit, foreign);
        writer.write(value);
        return writer.text.toString();
    }

    /// The type and the start of the literal, for a message: `STRING 'abc'`.
    public static String describe(@Nullable Object value) {
        return value == null ? "null" : ValueType.of(value) + " " + brief(value);
    }

    /// The literal, cut short if it would swamp a message.
    public static String brief(@Nullable Object value) {
        LiteralWriter writer = new LiteralWriter(BRIEF_LENGTH, String::valueOf);
        writer.write(value);
        return writer.isFull() ? writer.text.substring(0, BRIEF_LENGTH) + "..." : writer.text.toString();
    }

    /// A key, a label or a type, in backticks if it needs them.
    public static String name(String name) {
        boolean plain =
                !name.isEmpty()
                        && !Character.isDigit(name.charAt(0))
                        && name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
        return plain ? name : quoted(name);
    }

    /// In backticks, so that a statement can't take it for anything but a name.
    public static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static final class LiteralWriter {
        private final StringBuilder text = new StringBuilder();
        private final int limit;
        private final Function<Object, String> foreign;

        LiteralWriter(int limit, Function<Object, String> foreign) {
            this.limit = limit;
            this.foreign = foreign;
        }

        boolean isFull() {
            return text.length() > limit;
        }

        void write(@Nullable Object value) {
            switch (value) {
                case null -> text.append("null");
                case String string -> writeQuoted(string);
                case Long _, Double _, Boolean _, Point _ -> text.append(scalar(value));
                case LocalDate _ -> writeCall("date", value);
                case LocalTime _ -> writeCall("localtime", value);
                case OffsetTime _ -> writeCall("time", value);
                case LocalDateTime _ -> writeCall("localdatetime", value);
                case ZonedDateTime _ -> writeCall("datetime", value);
                case CypherDuration _ -> writeCall("duration", value);
                case List<?> _, byte[] _ -> writeAll('[', Lists.elements(value), ']');
                case Map<?, ?> map -> writeAll('{', map.entrySet(), '}');
                case Map.Entry<?, ?> entry -> {
                    text.append(name((String) entry.getKey())).append(": ");
                    write(entry.getValue());
                }
                case NodeRef node -> text.append('(').append(node.elementId()).append(')');
                case RelationshipRef relationship -> text.append('[').append(relationship.elementId()).append(']');
                case PathRef path -> writePath(path);
                default -> text.append(foreign.apply(value));
            }
        }

        private void writeCall(String function, Object value) {
            text.append(function).append("('").append(scalar(value)).append("')");
        }

        private void writeAll(char open, Iterable<?> items, char close) {
            text.append(open);
            for (Iterator<?> rest = items.iterator(); rest.hasNext() && !isFull(); ) {
                write(rest.next());
                text.append(rest.hasNext() ? ", " : "");
            }
            text.append(close);
        }

        private void writePath(PathRef path) {
            int node = path.start().id();
            write(path.start());
            for (RelationshipRef relationship : path.relationships()) {
                boolean forwards = relationship.start() == node;
                node = relationship.otherEnd(node);
                text.append(forwards ? "-" : "<-");
                write(relationship);
                text.append(forwards ? "->" : "-");
                write(new NodeRef(node));
            }
        }

        private void writeQuoted(String string) {
            text.append('\'');
            for (int i = 0; i < string.length() && !isFull(); i++) {
                char c = string.charAt(i);
                switch (c) {
                    case '\'', '\\' -> text.append('\\').append(c);
                    case '\n' -> text.append("\\n");
                    case '\r' -> text.append("\\r");
                    case '\t' -> text.append("\\t");
                    default -> text.append(Character.isISOControl(c) ? "\\u%04x".formatted((int) c) : c);
                }
            }
            text.append('\'');
        }
    }
}
