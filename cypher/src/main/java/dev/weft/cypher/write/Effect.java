package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.plan.Op;

import org.jspecify.annotations.Nullable;

import java.util.function.UnaryOperator;

/// Does something to the graph for each batch, and passes the batch on.
public final class Effect extends Stage {
    private final UnaryOperator<Batch> action;
    private final Runnable finish;

    private Effect(Operator input, UnaryOperator<Batch> action, Runnable finish) {
        super(input);
        this.finish = finish;
        this.action = action;
    }

    public static Effect create(Operator input, Op.Create op, Writing writing) {
        return new Effect(input, new Creator(op.elements(), op.settings(), false, writing)::create, () -> {});
    }

    public static Effect update(Operator input, Op.Update op, Writing writing) {
        Updater updater = new Updater(op.mutations(), writing);
        return new Effect(input, updater::update, updater::finish);
    }

    public static Effect delete(Operator input, Op.Delete op, Writing writing) {
        return new Effect(input, new Deleter(op.step(), writing)::delete, () -> {});
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input.next();
        if (rows == null) {
            finish.run();
            return null;
        }
        return action.apply(rows);
    }
}
