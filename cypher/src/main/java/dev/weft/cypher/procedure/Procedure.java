package dev.weft.cypher.procedure;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.TypeSet;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Something that CALL runs for each row.
///
/// @param parameters those with a default come last
/// @param outputs if there are none, a row passes through the call once, as it was
public record Procedure(
        String name,
        List<Field> parameters,
        List<Field> outputs,
        Mode mode,
        String description,
        Implementation implementation) {
    /// Parsing a type would cost each call more than its work does.
    private static final Map<String, TypeSet> TYPES = new ConcurrentHashMap<>();

    /// A parameter or an output. Its value may always be null.
    ///
    /// @param type in the canonical spelling, such as `LIST<STRING>`
    /// @param defaultValue null if the argument must be given
    public record Field(String name, String type, @Nullable Object defaultValue) {
        public Field(String name, String type) {
            this(name, type, null);
        }

        /// From a text such as `label STRING, count INTEGER`.
        public static List<Field> list(String namesAndTypes) {
            return Stream.of(namesAndTypes.split(", ", -1))
                    .map(each -> each.split(" ", 2))
                    .map(parts -> new Field(parts[0], parts[1]))
                    .toList();
        }

        @Override
        public String toString() {
            return name + (defaultValue == null ? "" : " = " + ValueText.literal(defaultValue)) + " :: " + type;
        }
    }

    public enum Mode {
        /// It may read anything in the graph, so it runs after the writes before it.
        READ,
        /// It changes the graph.
        WRITE,
        /// It changes the indexes or the constraints, and its call is the whole statement.
        SCHEMA,
        /// It reads nothing of the graph.
        DBMS
    }

    public sealed interface Implementation {}

    /// Gives all the rows of a call at once. They count against the memory limit.
    @FunctionalInterface
    public interface Body {
        /// Each row has a value for each output. Without outputs, the rows are ignored.
        List<? extends List<?>> rows(ProcedureContext context, List<@Nullable Object> arguments);
    }

    /// Gives the rows of a call as they are asked for, which after a LIMIT is not all of them. The stream is closed
    /// however the call ends. What it holds meanwhile, the body charges to the context's holding.
    @FunctionalInterface
    public non-sealed interface Streaming extends Implementation {
        Stream<? extends List<?>> rows(ProcedureContext context, List<@Nullable Object> arguments);
    }

    /// Writes through the context's [Statements], for a batch of calls at a time, with the effect of making them in
    /// turn.
    @FunctionalInterface
    public non-sealed interface InBatches extends Implementation {
        /// The rows of each call.
        List<? extends List<? extends List<?>>> rows(ProcedureContext context, Calls calls);
    }

    /// Begins and commits transactions of its own, so it may stand only where IN TRANSACTIONS may.
    @FunctionalInterface
    public interface Committing extends InBatches {}

    /// Changes an entity that exists only as the map in its last argument says, and otherwise only creates.
    @FunctionalInterface
    public interface Merging extends InBatches {}

    public interface Calls {
        /// Applies `reader` to the arguments of each call in turn. A failure names the line of the call's file.
        <T> List<T> read(Function<List<@Nullable Object>, T> reader);
    }

    /// Clauses that the binder puts in the call's place, as the body of a `CALL {…}`. So they are ordered, counted,
    /// checked and run in batches like any that a user writes.
    ///
    /// @param clauses they see each parameter as a variable, and RETURN each output
    /// @param preparation if there is one, the clauses see what it makes of the arguments
    public record InCypher(String clauses, @Nullable Preparation preparation) implements Implementation {}

    /// Runs the first of some queries whose condition holds. The binder makes subqueries of them, so they must be
    /// written out. The arguments are the conditions and their queries in turn, bare or in a list; the query for when
    /// none holds; and a map of what they see.
    public record Choosing() implements Implementation {}

    /// Checks and converts the arguments of one call, without reading the graph.
    @FunctionalInterface
    public interface Preparation {
        /// A value for each parameter, of any type.
        List<?> prepare(List<@Nullable Object> arguments);
    }

    public Procedure(
            String name, List<Field> parameters, List<Field> outputs, Mode mode, String description, Body body) {
        this(name, parameters, outputs, mode, description, streamOf(body));
    }

    public static Procedure streaming(
            String name, List<Field> parameters, List<Field> outputs, Mode mode, String description, Streaming body) {
        return new Procedure(name, parameters, outputs, mode, description, body);
    }

    public static Procedure inBatches(
            String name, List<Field> parameters, List<Field> outputs, String description, InBatches body) {
        return new Procedure(name, parameters, outputs, Mode.WRITE, description, body);
    }

    /// One that writes by the clauses of an [InCypher].
    public static Procedure writing(
            String name,
            List<Field> parameters,
            List<Field> outputs,
            String description,
            String clauses,
            @Nullable Preparation preparation) {
        return new Procedure(name, parameters, outputs, Mode.WRITE, description, new InCypher(clauses, preparation));
    }

    public boolean commits() {
        return implementation instanceof Committing;
    }

    /// Such as `db.labels() :: (label :: STRING)`.
    public String signature() {
        return name + inParentheses(parameters) + (outputs.isEmpty() ? "" : " :: " + inParentheses(outputs));
    }

    /// Checks the arguments, one for each parameter.
    public List<@Nullable Object> check(List<@Nullable Object> arguments) {
        List<@Nullable Object> checked = new ArrayList<>(arguments.size());
        for (Field parameter : parameters) {
            checked.add(coerce(arguments.get(checked.size()), parameter));
        }
        return checked;
    }

    /// The procedure that yields this one's arguments as `preparation` leaves them.
    public Procedure preparing(Preparation preparation) {
        List<Field> prepared = parameters.stream().map(each -> new Field(each.name(), "ANY")).toList();
        return streaming(
                name,
                parameters,
                prepared,
                Mode.DBMS,
                description,
                (_, arguments) -> Stream.of(preparation.prepare(arguments)));
    }

    private static Streaming streamOf(Body body) {
        return (ProcedureContext context, List<@Nullable Object> arguments) -> {
            List<? extends List<?>> rows = body.rows(context, arguments);
            context.holding().addValue(rows);
            return rows.stream();
        };
    }

    private @Nullable Object coerce(@Nullable Object argument, Field parameter) {
        TypeSet type = TYPES.computeIfAbsent(parameter.type(), TypeSet::parse);
        if (type.admits(argument)) {
            return argument;
        }
        if (argument instanceof Long whole && type.admits(whole.doubleValue())) {
            return whole.doubleValue();
        }
        if (type.admits(Options.asInteger(argument))) {
            return Options.asInteger(argument);
        }
        throw new WeftException(
                ErrorCode.TYPE,
                "Invalid input for '%s': expected %s, but got %s."
                        .formatted(name, parameter, ValueText.describe(argument)));
    }

    private static String inParentheses(List<Field> fields) {
        return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
