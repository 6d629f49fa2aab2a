package dev.weft.cypher.eval;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.function.Kernel;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/// A list or a map that is written out. Two of its values are equivalent just if all their parts are.
///
/// @param constructor puts the parts together
public record Composite(List<Expr> parts, Kernel constructor) {
    /// Null for any other expression, and for one without parts.
    public static @Nullable Composite of(Expr expr) {
        return switch (expr) {
            case Expr.ListOf(List<Expr> elements) when !elements.isEmpty() ->
                    new Composite(elements, Constructors::lists);
            case Expr.MapOf(List<String> keys, List<Expr> values)
                    when !keys.isEmpty() && Set.copyOf(keys).size() == keys.size() ->
                    new Composite(values, Constructors.maps(keys));
            default -> null;
        };
    }
}
