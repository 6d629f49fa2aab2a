package dev.weft.bulk;

import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

import java.util.List;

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
}
