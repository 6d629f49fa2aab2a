package dev.weft.bulk;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Looks through a file that has types of its own. Its keys must be there and of one type, and its values must survive
/// the conversions that were asked for.
final class TypedSurvey {
    private final Table table;
    private final Queries queries;
    private final FileHints hints;

    TypedSurvey(Table table, Queries queries, FileHints hints) {
        this.table = table;
        this.queries = queries;
        this.hints = hints;
    }

    /// `existing` has the types of the graph's properties.
    void run(Map<String, FieldType> existing) {
        for (Field field : table.fields) {
            FieldType known = existing.get(field.property);
            if (field.declared == null && known != null && known.isTime() && table.format != FileFormat.PARQUET) {
                field.declared = known; // JSON can only spell them.
            }
            if (field.key) {
                surveyKey(field, known);
            }
            if (field.declared != null && !field.isEnd() && !field.heading.list()) {
                requireConvertible(field, field.declared);
            }
        }
    }

    /// Names a column with a value that no property can hold. This is asked only once a load has failed.
    void requireStorable() {
        for (Field field : table.fields) {
            if (!field.property.isEmpty()) {
                refuse(
                        field,
                        "NOT x IS :: PROPERTY VALUE",
                        "which no property can hold. Leave the column out with --type %s=ignore, or take it apart with LOAD %s."
                                .formatted(field.inOption(), table.format));
            }
        }
    }

    private void surveyKey(Field field, @Nullable FieldType existing) {
        List<@Nullable Object> found = queries.run(rows(field) + " RETURN count(x), min(x), max(x)").rows().getFirst();
        if (!Objects.equals(found.get(0), table.rows)) {
            throw table.faultAt(firstRow(field, "x IS NULL").getFirst(), field.emptyKey());
        }
        FieldType least = ExistingGraph.typeOf(found.get(1));
        field.type = Objects.requireNonNullElse(least, FieldType.STRING);
        if (field.declared != null || table.rows == 0) {
            return;
        }
        if (least != ExistingGraph.typeOf(found.get(2)) || (existing == FieldType.STRING && least != existing)) {
            field.declared = FieldType.STRING;
        } else if (existing != null && existing != least) {
            throw table.fault(
                    "the keys in %s are %s, but those in the graph are %s. Convert them with --type %s=%s."
                            .formatted(field, field.type, existing, field.inOption(), existing));
        }
    }

    /// These conversions would give null or cut a number short. The others fail by themselves.
    private void requireConvertible(Field field, FieldType type) {
        String loss =
                switch (type) {
                    case INTEGER -> "toIntegerOrNull(x) IS NULL OR toFloatOrNull(x) % 1 <> 0";
                    case FLOAT -> "toFloatOrNull(x) IS NULL";
                    case BOOLEAN -> "toBooleanOrNull(x) IS NULL OR x IS :: INTEGER AND NOT x IN [0, 1]";
                    default -> "";
                };
        if (!loss.isEmpty()) {
            refuse(
                    field,
                    "x <> '' AND (" + loss + ")",
                    "which is no " + type + ". Correct it, or give the column another type.");
        }
    }

    private void refuse(Field field, String condition, String problem) {
        List<@Nullable Object> row = firstRow(field, condition);
        if (!row.isEmpty()) {
            throw table.faultAt(row.getFirst(), "%s has %s, %s".formatted(field, ValueText.brief(row.get(1)), problem));
        }
    }

    /// Its number and its value, or nothing.
    private List<@Nullable Object> firstRow(Field field, String condition) {
        String query = rows(field) + ", linenumber() AS n WHERE " + condition + " RETURN n, x LIMIT 1";
        return queries.run(query).rows().stream().findFirst().orElse(List.of());
    }

    private String rows(Field field) {
        return "%s WITH %s AS x"
                .formatted(Statements.load(table.file, table.format), new Conversion(table, field, hints).raw());
    }
}
