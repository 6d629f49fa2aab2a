package dev.weft.bulk;

import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One cell of a header. In the files of `neo4j-admin database import` it may be `name:type[](space){option: value}`.
///
/// @param name may be empty unless the role is [Role#PROPERTY]
/// @param word the type as it was written, in lower case
record Heading(
        String name,
        Role role,
        @Nullable FieldType type,
        String word,
        boolean list,
        String space,
        Map<String, String> options) {
    enum Role {
        PROPERTY,
        ID,
        LABEL,
        START_ID,
        END_ID,
        TYPE,
        IGNORE
    }

    static final String TYPE_NAMES =
            "string, integer, float, boolean, date, localtime, time, localdatetime, datetime, duration and point, each also with []";

    private static final Pattern TYPED =
            Pattern.compile("(.*):\\s*(\\w+)(\\[])?(?:\\(([^)]*)\\))?\\s*(?:\\{([^}]*)})?\\s*", Pattern.DOTALL);

    /// Takes anything but a known type after a colon for part of the name.
    static Heading parse(String cell) {
        if (cell.indexOf(':') < 0) {
            return plain(cell);
        }
        Matcher parts = TYPED.matcher(cell.replaceFirst("(?i)(:(?:START|END)_ID(?:\\([^)]*\\))?):\\w+$", "$1"));
        if (parts.matches()) {
            String word = parts.group(2).toLowerCase(Locale.ROOT);
            Role role = roleOf(word);
            FieldType type = typeOf(word);
            if (role != Role.PROPERTY || type != null) {
                Map<String, String> options = options(Objects.requireNonNullElse(parts.group(5), ""));
                String name = parts.group(1);
                boolean guarded = options.containsKey("guarded") && name.startsWith("'");
                String space = Objects.requireNonNullElse(parts.group(4), "");
                return new Heading(
                        guarded ? name.substring(1) : name.strip(),
                        role,
                        type,
                        word,
                        parts.group(3) != null,
                        space,
                        options);
            }
        }
        return plain(cell);
    }

    static Heading plain(String cell) {
        return new Heading(cell.strip(), Role.PROPERTY, null, "", false, "", Map.of());
    }

    boolean hasRole() {
        return role != Role.PROPERTY && role != Role.IGNORE;
    }

    /// Whether a header is in Neo4j's format, which says all that there is to say about its file. A name such as
    /// `rdfs:label` or `building:type` is no sign of that, nor is `osm:id` past the first column.
    static boolean isAdmin(List<String> cells) {
        for (int column = 0; column < cells.size(); column++) {
            String ordinary = ".*\\S:\\s*([Ll]abel|[Tt]ype" + (column == 0 ? ")" : "|[Ii]d)");
            if (parse(cells.get(column)).hasRole() && !cells.get(column).matches(ordinary)) {
                return true;
            }
        }
        return false;
    }

    static @Nullable FieldType typeOf(String word) {
        return switch (word) {
            case "int", "long", "short", "byte" -> FieldType.INTEGER;
            case "double" -> FieldType.FLOAT;
            case "char", "text" -> FieldType.STRING;
            default ->
                    Stream.of(FieldType.values()).filter(type -> type.toString().equals(word)).findFirst().orElse(null);
        };
    }

    /// The same column with the type of another heading.
    Heading typedAs(Heading other) {
        return new Heading(name, role, other.type, other.word, other.list, space, other.options);
    }

    private static Role roleOf(String word) {
        return Stream.of(Role.values())
                .skip(1)
                .filter(role -> role.name().equalsIgnoreCase(word))
                .findFirst()
                .orElse(Role.PROPERTY);
    }

    private static Map<String, String> options(String text) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String entry : text.split(",", -1)) {
            String[] halves = entry.split(":", 2);
            if (halves.length == 2) {
                options.put(
                        halves[0].strip().toLowerCase(Locale.ROOT), halves[1].strip().replaceAll("^['\"]|['\"]$", ""));
            }
        }
        return options;
    }
}
