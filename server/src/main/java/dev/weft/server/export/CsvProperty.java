package dev.weft.server.export;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.ValueType;

import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// The columns that one key has in an exported file: one for each type of its values.
final class CsvProperty {
    /// Naming a type takes longer than writing a value.
    private static final Map<ValueType, String> TYPE_NAMES = new EnumMap<>(ValueType.class);

    static {
        for (ValueType type : ValueType.values()) {
            TYPE_NAMES.put(type, type.toString().replace("ZONED", "").replace(" ", "").toLowerCase(Locale.ROOT));
        }
        TYPE_NAMES.putAll(Map.of(ValueType.INTEGER, "long", ValueType.FLOAT, "double"));
    }

    private final String key;
    private final boolean raw;
    private final Map<String, CsvColumn> byType = new TreeMap<>();

    /// Values that are not boxed have the type of their kind.
    private final Map<ColumnKind, CsvColumn> byKind = new EnumMap<>(ColumnKind.class);

    CsvProperty(String key, boolean raw) {
        this.key = key;
        this.raw = raw;
    }

    Collection<CsvColumn> columns() {
        return byType.values();
    }

    /// It is made for the first value of its type.
    CsvColumn columnFor(Column values, int row) {
        CsvColumn column = byKind.get(values.kind());
        if (column == null) {
            column =
                    byType.computeIfAbsent(
                            typeOf(requireNonNull(values.get(row))), type -> new CsvColumn(key, type, raw));
            if (values.kind() != ColumnKind.OBJECT) {
                byKind.put(values.kind(), column);
            }
        }
        return column;
    }

    /// The name that a heading gives the type of a value.
    private static String typeOf(Object value) {
        return switch (value) {
            case byte[] _ -> "byte[]";
            case List<?> list -> (list.isEmpty() ? "string" : typeOf(requireNonNull(list.getFirst()))) + "[]";
            default -> requireNonNull(TYPE_NAMES.get(ValueType.of(value)));
        };
    }
}
