package dev.weft.bulk;

import java.util.List;

/// Files that hold nodes, or relationships, of one kind.
///
/// @param names the nodes' labels, or the relationships' type. Plain files go by their first file's name without one
/// @param ends the labels of the relationships' start and end, or empty
/// @param files addresses as `LOAD CSV` takes them
public record Input(List<String> names, List<String> ends, List<String> files) {
    public Input {
        names = List.copyOf(names);
        ends = List.copyOf(ends);
        files = List.copyOf(files);
    }
}
