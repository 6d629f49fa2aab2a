package dev.weft.bulk;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.rows.ColumnNames;
import dev.weft.importer.survey.ColumnSurvey;
import dev.weft.importer.survey.Convention;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

/// Writes the Cypher expression that turns a field into its value.
final class Conversion {
    /// The text of a time that has an offset or a named zone.
    private static final String ZONED = "'.*:[0-9.,]+[-+Zz\\\\[].*'";

    private final Table table;
    private final Field field;
    private final FileHints hints;

    Conversion(Table table, Field field, FileHints hints) {
        this.table = table;
        this.field = field;
        this.hints = hints;
    }

    /// What separates a field's elements, or null if it is not a list.
    static @Nullable String elementDelimiter(Field field, FileHints hints) {
        String terminator = field.heading.options().get("terminator");
        if (terminator != null && !terminator.isEmpty()) {
            return FileHints.character(terminator);
        }
        return field.heading.list() || field.role == Heading.Role.LABEL ? hints.arrayDelimiter() : null;
    }

    /// Whether an apostrophe in front of a value is only there to keep a spreadsheet from running it.
    static boolean isGuarded(Field field) {
        return field.heading.options().containsKey("guarded");
    }

    String raw() {
        if (table.text != null) {
            return "row[" + field.column + "]";
        }
        // An object that lacks `name` would otherwise lend it the value of its `Name`.
        boolean hasTwin =
                field.sparse
                        && table.fields.stream().filter(other -> ColumnNames.areAlike(other.title, field.title)).count()
                                > 1;
        return (hasTwin ? "properties(row)." : "row.") + ValueText.name(field.title);
    }

    String value() {
        String text = raw();
        ColumnSurvey survey = field.survey;
        if (survey == null) {
            return typedValue(text);
        }
        if (isGuarded(field)) {
            text = "CASE WHEN %1$s STARTS WITH \"'\" THEN substring(%1$s, 1) ELSE %1$s END".formatted(text);
        }
        String delimiter = elementDelimiter(field, hints);
        return delimiter == null ? scalar(text, survey) : list(text, delimiter, survey);
    }

    private String typedValue(String value) {
        if (field.role == Heading.Role.LABEL) {
            return "CASE WHEN %1$s IS :: STRING NOT NULL THEN split(%1$s, %2$s) ELSE coalesce(%1$s, []) END"
                    .formatted(value, ValueText.literal(hints.arrayDelimiter()));
        }
        return field.declared == null || field.heading.list() ? value : function(field.type) + "(" + value + ")";
    }

    private String list(String text, String delimiter, ColumnSurvey survey) {
        String elements = "split(%s, %s)".formatted(text, ValueText.literal(delimiter));
        if (field.role == Heading.Role.LABEL) {
            return "coalesce([x IN %s WHERE x <> ''], [])".formatted(elements);
        }
        if (field.heading.options().containsKey("terminator")) {
            return elements + "[..-1]";
        }
        String element = field.type == FieldType.STRING ? hints.trimStrings() ? "trim(x)" : "x" : scalar("x", survey);
        String list = element.equals("x") ? elements : "[x IN %s | %s]".formatted(elements, element);
        boolean mayBeEmpty = field.heading.options().containsKey("empty");
        list = "CASE %s WHEN '' THEN %s ELSE %s END".formatted(text, mayBeEmpty ? "[]" : "null", list);
        return field.heading.word().equals("byte") ? "weft.toBytes(" + list + ")" : list;
    }

    private String scalar(String text, ColumnSurvey survey) {
        boolean continental = field.convention == Convention.CONTINENTAL;
        boolean respelled = !survey.types(field.convention).isEmpty() && survey.isRespelled(field.convention);
        String converted = function(field.type) + "(%s)";
        if (field.hasStrays) {
            return "CASE WHEN trim(%1$s) =~ '-?(0|[1-9][0-9]{0,18})([.]0)?' THEN toInteger(%1$s) END".formatted(text);
        }
        return switch (field.type) {
            case STRING -> string(text, survey);
            case BOOLEAN ->
                    respelled
                            ? "toLower(%s) IN ['true', 't', 'yes', 'y', '1']".formatted(orNull("trim(" + text + ")"))
                            : converted.formatted(text);
            case INTEGER, FLOAT ->
                    converted.formatted(
                            respelled ? "weft.plainNumber(%s, '%s')".formatted(text, continental ? ',' : '.') : text);
            case POINT -> "point(weft.flatMap(%s%s))".formatted(pointDefaults(), orNull("trim(" + text + ")"));
            case DURATION -> converted.formatted(orNull("trim(" + text + ")"));
            default -> {
                String century = hints.firstYear() == null ? "" : ", " + hints.firstYear();
                boolean untidy = survey.hasBlanks() || survey.types(field.convention).isEmpty();
                yield time(
                        respelled
                                ? "weft.isoTime(%s, '%s'%s)".formatted(text, continental ? "dmy" : "mdy", century)
                                : untidy ? orNull("trim(" + text + ")") : text);
            }
        };
    }

    /// In a plain file, `""` means no more than an empty field does, and padding that the heading shares is layout.
    private String string(String text, ColumnSurvey survey) {
        Witness first = survey.first();
        boolean padded = !table.admin && first != null && isPadded(first.text()) && isPadded(field.title);
        boolean trim = padded || hints.trimStrings();
        String trimmed = trim ? "trim(" + text + ")" : text;
        boolean emptyIsNull = !table.admin || hints.ignoreEmptyStrings() || field.role == Heading.Role.TYPE;
        return emptyIsNull && (trim || survey.hasBlanks()) ? orNull(trimmed) : trimmed;
    }

    private String time(String iso) {
        String function = function(field.type);
        String zone = field.heading.options().get("timezone");
        if (zone == null || (field.type != FieldType.DATETIME && field.type != FieldType.TIME)) {
            return function + "(" + iso + ")";
        }
        return "CASE WHEN %2$s =~ %3$s THEN %1$s(%2$s) WHEN %2$s IS NOT NULL THEN %1$s({%1$s: local%1$s(%2$s), timezone: %4$s}) END"
                .formatted(function, iso, ZONED, ValueText.literal(zone));
    }

    private String pointDefaults() {
        String system = field.heading.options().get("crs");
        return system == null ? "" : ValueText.literal("{crs: " + system + "}") + " + ";
    }

    private static boolean isPadded(String text) {
        return text.trim().length() < text.length();
    }

    private static String orNull(String text) {
        return "nullIf(" + text + ", '')";
    }

    private static String function(FieldType type) {
        return switch (type) {
            case BOOLEAN -> "toBoolean";
            case INTEGER -> "toInteger";
            case FLOAT -> "toFloat";
            case STRING -> "toString";
            default -> type.toString();
        };
    }
}
