package dev.weft.importer.rows;

import dev.weft.engine.error.WeftException;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// The names of a file's columns, and which of them a query means. A column without a name has the empty one.
///
/// @param owner what has the names, such as "the header"
/// @param fault makes the error for a problem with them
public record ColumnNames(List<String> names, String owner, Function<String, WeftException> fault) {
    private static final int MOST_SHOWN_CHARACTERS = 500;

    /// Whether two names are the same but for letter case and surrounding spaces.
    public static boolean areAlike(String one, String other) {
        return one.strip().equalsIgnoreCase(other.strip());
    }

    public static String show(Collection<String> names) {
        String all = "'" + String.join("', '", names) + "'";
        return all.length() <= MOST_SHOWN_CHARACTERS ? all : all.substring(0, MOST_SHOWN_CHARACTERS) + "...";
    }

    public int countFound(Collection<String> wanted) {
        int count = 0;
        for (String name : wanted) {
            count += columnsFor(name).isEmpty() ? 0 : 1;
        }
        return count;
    }

    /// The column that each name means, or [RowFile#ABSENT]. Adds a notice of the inexact ones, and of the absent ones.
    public Map<String, Integer> bind(Collection<String> wanted, String address, List<Notice> notices) {
        Map<String, Integer> bound = new HashMap<>();
        List<String> absent = new ArrayList<>();
        List<String> near = new ArrayList<>();
        for (String name : wanted) {
            List<Integer> columns = columnsFor(name);
            if (columns.size() > 1) {
                throw ambiguous(name, columns.get(0), columns.get(1));
            }
            bound.put(name, columns.isEmpty() ? RowFile.ABSENT : columns.getFirst());
            if (columns.isEmpty()) {
                absent.add(name);
            } else if (!names.get(columns.getFirst()).equals(name)) {
                near.add("'%s' from the column '%s'".formatted(name, names.get(columns.getFirst())));
            }
        }
        if (!near.isEmpty()) {
            notices.add(
                    Notice.of(Notice.Kind.HEADER_ADAPTED, address, "the query reads " + String.join(", ", near) + "."));
        }
        if (!absent.isEmpty()) {
            String text =
                    "%s lacks %s, which the query reads as null. It has %s."
                            .formatted(owner, show(absent), show(names));
            notices.add(Notice.of(Notice.Kind.COLUMN_ABSENT, address, text));
        }
        return bound;
    }

    /// The column of each name, in the file's order, without the columns that have none.
    public Map<String, Integer> columns() {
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

    public WeftException lacks(Collection<String> wanted) {
        return fault.apply(
                "%s has none of the columns that the query reads (%s). It has %s."
                        .formatted(owner, show(wanted), show(names)));
    }

    /// The columns with exactly this name or, if there are none, with one that is alike.
    private List<Integer> columnsFor(String name) {
        boolean exact = names.contains(name);
        List<Integer> columns = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            if (exact ? names.get(column).equals(name) : areAlike(names.get(column), name)) {
                columns.add(column);
            }
        }
        return columns;
    }

    private WeftException ambiguous(String name, int one, int other) {
        return fault.apply(
                "'%s' could mean column %s ('%s') or column %s ('%s'). Rename one of them in %s."
                        .formatted(name, one + 1, names.get(one), other + 1, names.get(other), owner));
    }
}
