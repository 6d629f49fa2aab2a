package dev.weft.engine.adjacency;

import dev.weft.engine.value.Direction;

import java.util.List;

/// Which of a node's relationships to follow.
///
/// @param types any of these; empty for any type at all
/// @param labels the node at the far end must have all of these
public record Heading(Direction direction, List<String> types, List<String> labels) {
    public Heading(Direction direction, List<String> types) {
        this(direction, types, List.of());
    }
}
