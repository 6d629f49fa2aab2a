package dev.weft.bulk;

import java.util.List;
import java.util.Map;

/// What to import, and how.
///
/// @param keys the key columns by label or type. Under the empty name are those of all other node files
/// @param types the types of columns, by their names alone or after a label or type and a dot
/// @param schema statements to run first
/// @param merge updates the nodes and relationships that are there
public record ImportRequest(
        List<Input> nodes,
        List<Input> relationships,
        Map<String, List<String>> keys,
        Map<String, String> types,
        List<String> schema,
        FileHints hints,
        boolean merge,
        boolean skipDuplicateNodes,
        boolean skipBadRelationships) {}
