package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Clause;

import java.util.List;

/// Which clauses may follow which, and which may end a query.
final class ClauseOrder {
    static final String READ_ONLY = "EXISTS, COUNT and COLLECT cannot contain any updates";

    private ClauseOrder() {}

    static void check(List<Clause> clauses, Scope scope) {
        Clause previous = null;
        for (Clause clause : clauses) {
            if (previous != null && ends(previous)) {
                throw scope.binding.error(previous.span(), "RETURN and FINISH can only be used at the end of a query");
            }
            if (previous instanceof Clause.Update && reads(clause)) {
                throw scope.binding.error(
                        clause.span(), "WITH is required between a clause that writes and this one, which reads");
            }
            if (scope.readOnly && clause instanceof Clause.Update) {
                throw scope.binding.error(clause.span(), READ_ONLY);
            }
            previous = clause;
        }
        Clause last = clauses.getLast();
        if (!scope.readOnly && !ends(last) && !(last instanceof Clause.Update) && !isUnitCall(last)) {
            throw scope.binding.error(
                    last.span(),
                    "Query cannot conclude with this clause: it must end with RETURN, FINISH, a clause that writes,"
                            + " or a call that returns nothing");
        }
    }

    private static boolean ends(Clause clause) {
        return clause instanceof Clause.Return || clause instanceof Clause.Finish;
    }

    private static boolean reads(Clause clause) {
        return clause instanceof Clause.Match
                || clause instanceof Clause.Unwind
                || clause instanceof Clause.LoadCsv
                || clause instanceof Clause.CallProcedure
                || clause instanceof Clause.CallSubquery;
    }

    private static boolean isUnitCall(Clause clause) {
        if (clause instanceof Clause.CallProcedure call) {
            return call.yields().isEmpty();
        }
        return clause instanceof Clause.CallSubquery call
                && !(call.query().branches().getFirst().getLast() instanceof Clause.Return);
    }
}
