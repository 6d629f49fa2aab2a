package dev.weft.cypher.bind;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// The steps of one query, some of which can be built only when the rest of it has been bound.
final class Block {
    private final List<Supplier<Step>> steps = new ArrayList<>();

    void add(Step step) {
        steps.add(() -> step);
    }

    void addLater(Supplier<Step> step) {
        steps.add(step);
    }

    void project(List<Step.Assignment> assignments) {
        add(new Step.Project(assignments));
    }

    List<Step> finish() {
        List<Step> built = new ArrayList<>(steps.size());
        Step.Create constant = null;
        for (Supplier<Step> pending : steps) {
            Step step = pending.get();
            Step.Create next =
                    step instanceof Step.Create create && Steps.expressions(create).stream().allMatch(Block::isConstant)
                            ? create
                            : null;
            if (constant != null && next != null) {
                // Two that read nothing mean the same as one, and a dump has thousands.
                constant.elements().addAll(next.elements());
            } else if (!(step instanceof Step.Project project && project.assignments().isEmpty())) {
                built.add(step);
                constant = next;
            }
        }
        return built;
    }

    private static boolean isConstant(Expr expr) {
        return !(expr instanceof Expr.Ref || expr instanceof Expr.PathOf || expr instanceof Expr.Subquery)
                && Exprs.children(expr).stream().allMatch(Block::isConstant);
    }
}
