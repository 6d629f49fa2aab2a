package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cells;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.value.Equality;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Claims the node or relationship that a MERGE is about to create, so that of two transactions which both found
/// nothing, the second waits for the first and runs again.
///
/// A key is a sum of hashes, so neither the order of the properties nor the direction of a relationship changes it.
final class Claimant {
    private static final List<String> UNLABELLED = List.of("");

    private record Part(int slot, long salt) {}

    private final GraphTransaction transaction;
    private final List<Part> parts = new ArrayList<>();
    private long[] keys = {};

    Claimant(NewElement element, GraphTransaction transaction) {
        this.transaction = transaction;
        if (element instanceof NewElement.NewRelationship relationship) {
            parts.add(new Part(relationship.start().slot(), 0));
            parts.add(new Part(relationship.end().slot(), 0));
            return;
        }
        Expr.MapOf properties = (Expr.MapOf) element.properties();
        for (int i = 0; i < properties.keys().size(); i++) {
            if (properties.values().get(i) instanceof Expr.Ref(Variable value)) {
                parts.add(new Part(value.slot(), Equality.hash(properties.keys().get(i))));
            }
        }
    }

    /// `names` are the labels, or the type, of all the rows.
    void claim(List<String> names, Batch rows) {
        List<String> scopes = names.isEmpty() ? UNLABELLED : names;
        boolean hashed = false;
        for (int i = 0; i < scopes.size(); i++) {
            if (!transaction.hasSoleClaim(scopes.get(i))) {
                if (!hashed) {
                    hash(rows);
                    hashed = true;
                }
                transaction.claim(scopes.get(i), keys, rows.size());
            }
        }
    }

    private void hash(Batch rows) {
        if (keys.length < rows.size()) {
            keys = new long[rows.size()];
        }
        Arrays.fill(keys, 0, rows.size(), 0);
        for (int i = 0; i < parts.size(); i++) {
            Column values = rows.column(parts.get(i).slot());
            long salt = parts.get(i).salt();
            for (int row = 0; row < rows.size(); row++) {
                keys[row] += Equality.hash(Cells.hash(values, row) + salt);
            }
        }
    }
}
