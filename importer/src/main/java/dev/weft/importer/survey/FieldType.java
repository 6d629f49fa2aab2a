package dev.weft.importer.survey;

import java.util.Locale;

/// What the text of a field can stand for. Of several that fit a column, the first is the narrowest.
public enum FieldType {
    BOOLEAN,
    INTEGER,
    FLOAT,
    DATE,
    LOCALDATETIME,
    DATETIME,
    LOCALTIME,
    TIME,
    DURATION,
    POINT,
    STRING;

    public boolean isNumber() {
        return this == INTEGER || this == FLOAT;
    }

    /// Whether it is a date, a time of day or both.
    public boolean isTime() {
        return compareTo(DATE) >= 0 && compareTo(TIME) <= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
