package dev.weft.cypher.function.library;

import dev.weft.cypher.function.Category;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.apoc.ApocFunctions;
import dev.weft.cypher.function.conversion.Conversions;
import dev.weft.cypher.function.conversion.FieldFunctions;
import dev.weft.cypher.function.entity.GraphFunctions;
import dev.weft.cypher.function.list.ListFunctions;
import dev.weft.cypher.function.number.MathFunctions;
import dev.weft.cypher.function.operator.Arithmetic;
import dev.weft.cypher.function.operator.GeneralFunctions;
import dev.weft.cypher.function.operator.Predicates;
import dev.weft.cypher.function.spatial.SpatialFunctions;
import dev.weft.cypher.function.temporal.TemporalFunctions;
import dev.weft.cypher.function.text.TextFunctions;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// All scalar functions and operators. An operator's name is its symbol or its keywords, such as `<=` or `IS NULL`.
///
/// Linking a few hundred lambdas would slow the first query, so a family is declared only when a search reaches it.
public final class Functions {
    private static final Map<String, ScalarFunction> DECLARED = new ConcurrentHashMap<>();

    /// Spares the usual spelling a change of case, each time that a statement runs.
    private static final Map<String, ScalarFunction> AS_DECLARED = new ConcurrentHashMap<>();

    private static int declaredFamilies;

    private Functions() {}

    /// Ignores letter case.
    public static @Nullable ScalarFunction find(String name) {
        ScalarFunction exact = AS_DECLARED.get(name);
        if (exact != null) {
            return exact;
        }
        String key = name.toLowerCase(Locale.ROOT);
        boolean more = true;
        while (more && !DECLARED.containsKey(key)) {
            more = declareNextFamily();
        }
        return DECLARED.get(key);
    }

    /// Sorted, and spelled as declared.
    public static List<String> names() {
        boolean more = true;
        while (more) {
            more = declareNextFamily();
        }
        return DECLARED.values().stream().map(ScalarFunction::name).sorted().toList();
    }

    /// Those that imports use come first.
    private static synchronized boolean declareNextFamily() {

        switch (declaredFamilies) {
            case 0 -> declare(Category.SCALAR, Conversions::declare);
            case 1 -> declare(Category.TEMPORAL, TemporalFunctions::declare);
            case 2 -> declare(Category.OPERATOR, Predicates::declare);
            case 3 -> declare(Category.OPERATOR, Arithmetic::declare);
            case 4 -> declare(Category.STRING, TextFunctions::declare);
            case 5 -> declare(Category.LIST, ListFunctions::declare);
            case 6 -> declare(Category.GRAPH, GraphFunctions::declare);
            case 7 -> declare(Category.NUMERIC, MathFunctions::declare);
            case 8 -> declare(Category.SCALAR, GeneralFunctions::declare);
            case 9 -> declare(Category.SPATIAL, SpatialFunctions::declare);
            case 10 -> declare(Category.SCALAR, FieldFunctions::declare);
            case 11 -> declare(Category.APOC, ApocFunctions::declare);
            default -> {
                return false;
            }
        }
        declaredFamilies++;
        return true;
    }

    private static void declare(Category category, Consumer<Family> members) {
        Family family = new Family(category);
        members.accept(family);
        DECLARED.putAll(family.byLowerCaseName());
        family.byLowerCaseName().values().forEach(function -> AS_DECLARED.put(function.name(), function));
    }
}
