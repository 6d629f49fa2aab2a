package dev.weft.importer.csv;

import dev.weft.engine.error.WeftException;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A record read as the names of columns. A column without a name has the empty one.
///
/// @param position where the record starts
/// @param rows the layout of what follows it
record Header(List<String> names, long position, Layout rows) {
    private static final int MOST_SHOWN_CHARACTERS = 500;

    /// The columns with exactly this name or, if there are none, with it but for letter case and surrounding spaces.
    List<Integer> columnsFor(String name) {
        List<Integer> exact = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            if (names.get(column).equals(name)) {
                exact.add(column);
            }
        }
        if (!exact.isEmpty()) {
            return exact;
        }
        List<Integer> near = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            if (names.get(column).strip().equalsIgnoreCase(name.strip())) {
                near.add(column);
            }
        }
        return near;
    }

    boolean hasAny(Collection<String> wanted) {
        return wanted.stream().anyMatch(name -> !columnsFor(name).isEmpty());
    }

    int countFound(Collection<String> wanted) {
        int count = 0;
        for (String name : wanted) {
            count += columnsFor(name).isEmpty() ? 0 : 1;
        }
        return count;
    }

    /// The one column that a name means, or [CsvFile#ABSENT].
    int columnOf(String name) {
        List<Integer> columns = columnsFor(name);
        if (columns.size() > 1) {
            throw ambiguous(name, columns.get(0), columns.get(1));
        }
        return columns.isEmpty() ? CsvFile.ABSENT : columns.getFirst();
    }

    /// The column of each name, in the file's order, without the columns that have none.
    Map<String, Integer> columns() {
        Map<String, Integer> columns = new LinkedHashMap<>();
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            Integer earlier = name.isEmpty() ? null : columns.put(name, column);
            if (earlier != null) {
                throw ambiguous(name, earlier, column);
            }
        }
        return columns;
    }

    WeftException lacks(Collection<String> wanted) {
        return rows.file()
                .malformed(
                        position,
                        "the header has none of the columns that the query reads (%s). It has %s."
                                .formatted(show(wanted), show(names)));
    }

    static String show(Collection<String> names) {
        String all = "'" + String.join("', '", names) + "'";
        return all.length() <= MOST_SHOWN_CHARACTERS ? all : all.substring(0, MOST_SHOWN_CHARACTERS) + "...";
    }

    private WeftException ambiguous(String name, int one, int other) {
        return rows.file()
                .malformed(
                        position,
                        "'%s' could mean column %s ('%s') or column %s ('%s'). Rename one of them in the header."
                                .formatted(name, one + 1, names.get(one), other + 1, names.get(other)));
    }
}
