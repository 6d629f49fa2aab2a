package dev.weft.bulk;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.stream.Collectors;

/// Nodes that a key tells apart: a label, and properties that a constraint keeps unique.
///
/// @param name what a message calls one of the nodes
/// @param type of the key, or null if it has several parts or the file has types of its own
/// @param lenient whether the type was declared, so that `007` is 7
record KeySpace(
        String name, String label, List<String> key, @Nullable FieldType type, boolean lenient, Lifetime lifetime) {
    /// How much of it outlasts the import.
    enum Lifetime {
        /// The constraint stays.
        LASTING,
        /// The label and the key are the user's, but the constraint is only for the import.
        BORROWED,
        /// The label is only for the import, and so is the key if it is [KeySpace#SCAFFOLD_KEY].
        SCAFFOLD
    }

    static final String SCAFFOLD_KEY = "weft import id";

    String createConstraint() {
        String named = lifetime == Lifetime.LASTING ? "" : constraintName() + " ";
        String properties = key.stream().map(part -> "n." + ValueText.name(part)).collect(Collectors.joining(", "));
        return "CREATE CONSTRAINT %sIF NOT EXISTS FOR (n:%s) REQUIRE (%s) IS UNIQUE"
                .formatted(named, ValueText.name(label), properties);
    }

    /// What takes away the parts of it that were only for the import.
    List<String> dismantle() {
        String drop = "DROP CONSTRAINT " + constraintName() + " IF EXISTS";
        String properties = key.contains(SCAFFOLD_KEY) ? "n." + ValueText.name(SCAFFOLD_KEY) + ", " : "";
        return switch (lifetime) {
            case LASTING -> List.of();
            case BORROWED -> List.of(drop);
            case SCAFFOLD ->
                    List.of(drop, "MATCH (n:%1$s) REMOVE %2$sn:%1$s".formatted(ValueText.name(label), properties));
        };
    }

    private String constraintName() {
        return ValueText.name("weft import of " + label);
    }
}
