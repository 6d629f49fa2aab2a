package dev.weft.api;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// One row of a result. It never changes, and stays readable after its transaction has ended.
///
/// A getter that is named for a type fails on null. [#get(String, Class)] returns null instead, and takes more types.
public final class Row {
    private final Header header;
    private final @Nullable Object[] values;

    /// Copies the current row.
    Row(Header header, Result result) {
        this.header = header;
        values = new Object[header.columns.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = result.get(column);
        }
    }

    public List<String> columns() {
        return header.columns;
    }

    /// The value as it is. The first column is 0.
    public @Nullable Object get(int column) {
        return values[column];
    }

    /// The value as it is.
    public @Nullable Object get(String column) {
        return values[header.placeOf(column)];
    }

    /// The value as a `type`: its own class, another kind of number that can hold it, an array, an enum, a record, a
    /// `UUID`, or an `Instant`, `OffsetDateTime`, `Duration` or `Period`.
    public <T> @Nullable T get(String column, Class<T> type) {
        return JavaValues.convert(get(column), type, column);
    }

    public String getString(String column) {
        return require(column, String.class);
    }

    public long getLong(String column) {
        return require(column, Long.class);
    }

    public int getInt(String column) {
        return require(column, Integer.class);
    }

    public double getDouble(String column) {
        return require(column, Double.class);
    }

    public boolean getBoolean(String column) {
        return require(column, Boolean.class);
    }

    public Node getNode(String column) {
        return require(column, Node.class);
    }

    public Relationship getRelationship(String column) {
        return require(column, Relationship.class);
    }

    public GraphPath getPath(String column) {
        return require(column, GraphPath.class);
    }

    /// A list whose elements are converted as by [#get(String, Class)].
    public <T> List<T> getList(String column, Class<T> elementType) {
        List<?> elements = require(column, List.class);
        List<T> converted = new ArrayList<>(elements.size());
        for (Object element : elements) {
            converted.add(JavaValues.require(element, elementType, new JavaValues.Place(column, converted.size())));
        }
        return converted;
    }

    /// The values by column, in order.
    public Map<String, @Nullable Object> asMap() {
        Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(values.length);
        for (int i = 0; i < values.length; i++) {
            map.put(columns().get(i), values[i]);
        }
        return map;
    }

    /// The row as a record, or its only value as a `type`, which must not be null.
    ///
    /// A record's component `name` comes from the column `name`, or else from the one such as `p.name`. If the row is
    /// just one node, relationship or map, the record is made from its properties.
    public <T> T as(Class<T> type) {
        if (JavaValues.isUsersRecord(type) && !isOneEntityFor(type)) {
            return JavaValues.record(type, name -> values[header.placeOfComponent(name)], null);
        }
        if (values.length != 1) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "A %s is one value, but the result has the columns %s. Return one, or use a record."
                            .formatted(type.getSimpleName(), columns()));
        }
        return JavaValues.require(values[0], type, columns().getFirst());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && columns().equals(row.columns()) && Arrays.deepEquals(values, row.values);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        return asMap().toString();
    }

    private <T> T require(String column, Class<T> type) {
        return JavaValues.require(get(column), type, column);
    }

    private boolean isOneEntityFor(Class<?> record) {
        var components = record.getRecordComponents();
        return values.length == 1
                && (values[0] == null || JavaValues.propertiesOf(values[0]) != null)
                && !(components.length == 1 && header.hasComponent(components[0].getName()));
    }
}
