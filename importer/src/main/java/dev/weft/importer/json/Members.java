package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonParser;

import dev.weft.engine.column.Column;
import dev.weft.importer.rows.ColumnNames;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Sorts the members of objects into a column for each name that the query reads.
///
/// Each object is matched by itself: a name takes the key that is exactly the same or, if there is none, the one that
/// is alike.
final class Members {
    /// Keys that are data, such as ids, must not fill the memory.
    private static final int MOST_REMEMBERED_KEYS = 10_000;

    private static final Match[] NO_MATCHES = {};

    private record Match(Field field, boolean exact) {}

    private static final class Field {
        final String name;
        final Column column = new Column();

        /// The key that has given the present row its value, and a second one that is as good.
        @Nullable String key;

        @Nullable String rival;
        boolean exact;

        /// What the file has been told of.
        boolean found;

        boolean standIn;

        Field(String name) {
            this.name = name;
        }
    }

    private final JsonFile file;
    private final Field[] fields;
    private final WholeObjects objects = new WholeObjects();
    private final Map<String, Match[]> matches = new HashMap<>();
    private final List<Map<String, @Nullable Object>> wholeRows = new ArrayList<>();

    Members(JsonFile file) {
        this.file = file;
        fields = new Field[file.wanted.size()];
        Arrays.setAll(fields, field -> new Field(file.wanted.get(field)));
    }

    void clear() {
        wholeRows.clear();
        for (Field field : fields) {
            field.column.clear();
            field.key = null;
            field.rival = null;
        }
    }

    /// After a fault it may have a value for the row at fault.
    Column column(int field) {
        return fields[field].column;
    }

    Object whole(int row) {
        return wholeRows.get(row);
    }

    /// Reads the object that the parser is at the start of.
    void read(JsonParser parser, int row) throws IOException {
        if (file.whole) {
            Map<String, @Nullable Object> object = objects.read(parser, 1);
            wholeRows.add(object);
            if (fields.length > 0) {
                object.forEach((key, value) -> offer(key, value, row));
            }
        } else {
            readNamed(parser, row);
        }
        for (Field field : fields) {
            finish(field);
        }
    }

    private void readNamed(JsonParser parser, int row) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            Match[] ofKey = matchesOf(key);
            parser.nextToken();
            if (ofKey.length > 1) {
                offer(key, JsonValues.box(parser, 1), row);
            } else if (ofKey.length == 1 && takes(ofKey[0], key, row)) {
                JsonValues.append(parser, ofKey[0].field.column);
            } else {
                parser.skipChildren();
            }
        }
    }

    private void offer(String key, @Nullable Object value, int row) {
        for (Match match : matchesOf(key)) {
            if (takes(match, key, row)) {
                match.field.column.append(value);
            }
        }
    }

    /// Whether the key's value is to be appended to the field's column.
    private static boolean takes(Match match, String key, int row) {
        Field field = match.field;
        if (field.key != null) {
            if (field.key.equals(key)) {
                throw JsonValues.repeated(key);
            }
            if (!match.exact) {
                field.rival = field.exact ? null : key;
                return false;
            }
            field.rival = null;
            field.column.truncate(row);
        }
        field.key = key;
        field.exact = match.exact;
        return true;
    }

    private void finish(Field field) {
        String key = field.key;
        if (key == null) {
            field.column.appendNull();
            return;
        }
        if (field.rival != null) {
            throw new JsonFault(
                    "'%s' could mean the key '%s' or the key '%s'. Spell it as one of them."
                            .formatted(field.name, key, field.rival));
        }
        if (!field.found) {
            field.found = true;
            file.found.add(field.name);
        }
        if (!field.exact && !field.standIn) {
            field.standIn = true;
            file.standIns.putIfAbsent(field.name, key);
        }
        field.key = null;
    }

    private Match[] matchesOf(String key) {
        Match[] known = matches.get(key);
        if (known != null) {
            return known;
        }
        List<Match> found = new ArrayList<>();
        for (Field field : fields) {
            if (ColumnNames.areAlike(field.name, key)) {
                found.add(new Match(field, field.name.equals(key)));
            }
        }
        if (matches.size() == MOST_REMEMBERED_KEYS) {
            matches.clear();
        }
        Match[] ofKey = found.toArray(NO_MATCHES);
        matches.put(key, ofKey);
        return ofKey;
    }
}
