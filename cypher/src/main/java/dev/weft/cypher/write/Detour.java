package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.relational.Argument;

import org.jspecify.annotations.Nullable;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// The search of a MERGE that has two ways to the same matches. Each batch takes the one that suits it.
public final class Detour extends Stage {
    private record Route(Argument start, Operator end) {
        static Route of(UnaryOperator<Operator> search, EvalContext context) {
            Argument start = new Argument(context);
            return new Route(start, search.apply(start));
        }
    }

    private final Predicate<Batch> needsDetour;
    private final Route direct;
    private final Route detour;
    private @Nullable Route taken;

    public Detour(
            Operator input,
            Predicate<Batch> needsDetour,
            UnaryOperator<Operator> direct,
            UnaryOperator<Operator> detour,
            EvalContext context) {
        super(input);
        this.needsDetour = needsDetour;
        this.direct = Route.of(direct, context);
        this.detour = Route.of(detour, context);
    }

    @Override
    public @Nullable Batch next() {
        Batch found = taken == null ? null : taken.end.next();
        if (found != null) {
            return found;
        }
        taken = null;
        Batch rows = input.next();
        if (rows == null) {
            return null;
        }
        taken = needsDetour.test(rows) ? detour : direct;
        taken.start.feed(rows);
        return taken.end.next(); // An optional match has a row for each.
    }

    @Override
    protected void reset() {
        direct.end.rewind();
        detour.end.rewind();
        taken = null;
    }

    @Override
    public void close() {
        super.close();
        direct.end.close();
        detour.end.close();
    }
}
