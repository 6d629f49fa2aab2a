package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.TypeSet;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

/// What a constraint asks of each entity by itself: that it has some properties, or that one is of a type.
public final class Requirement {
    public final Coverage coverage;
    final Rule rule;

    /// Null if it is for the properties to exist.
    private final @Nullable TypeSet type;

    Requirement(Rule rule, Tokens tokens) {
        this.coverage = Coverage.of(rule.subject(), tokens);
        this.rule = rule;
        this.type = rule.propertyType() == null ? null : TypeSet.parse(rule.propertyType());
    }

    /// Whether the columns' kinds alone show that every row passes.
    boolean isMetByAll(Column[] values) {
        for (Column column : values) {
            boolean met =
                    type == null
                            ? column.kind() != ColumnKind.NULL && !column.hasNulls()
                            : admitsKind(type, column.kind());
            if (!met) {
                return false;
            }
        }
        return true;
    }

    boolean isMet(Column[] values, int row) {
        for (Column column : values) {
            if (type == null ? column.isNull(row) : !type.admits(column.get(row))) {
                return false;
            }
        }
        return true;
    }

    WeftException violation(int id, Column[] values, int row) {
        Subject subject = rule.subject();
        String keys = "`" + String.join("`, `", subject.keys()) + "`";
        String problem;
        if (type != null) {
            String actual = TypeSet.of(values[0].get(row)).toString().replaceFirst(" NOT NULL$", "");
            problem =
                    "required the property %s to be of type `%s`, but was of type `%s`.".formatted(keys, type, actual);
        } else {
            problem = values.length == 1 ? "must have the property " + keys : "must have the properties (" + keys + ")";
        }
        return new WeftException(
                ErrorCode.CONSTRAINT_VIOLATED,
                String.join(" ", subject.entity().describe(id), subject.entity().having(subject.label()), problem));
    }

    private static boolean admitsKind(TypeSet type, ColumnKind kind) {
        return switch (kind) {
            case NULL -> true;
            case BOOLEAN -> type.admitsAll(ValueType.BOOLEAN);
            case INTEGER -> type.admitsAll(ValueType.INTEGER);
            case FLOAT -> type.admitsAll(ValueType.FLOAT);
            case TEXT -> type.admitsAll(ValueType.STRING);
            case DATE -> type.admitsAll(ValueType.DATE);
            case LOCAL_DATE_TIME -> type.admitsAll(ValueType.LOCAL_DATE_TIME);
            case LOCAL_TIME -> type.admitsAll(ValueType.LOCAL_TIME);
            case ZONED_TIME -> type.admitsAll(ValueType.ZONED_TIME);
            case ZONED_DATE_TIME -> type.admitsAll(ValueType.ZONED_DATE_TIME);
            case NODE, RELATIONSHIP, OBJECT -> false;
        };
    }
}
