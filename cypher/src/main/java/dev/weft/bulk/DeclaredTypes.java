package dev.weft.bulk;

import dev.weft.bulk.Heading.Role;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.FieldType;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/// Gives each column the type that `--type` or its heading demands, if either does.
final class DeclaredTypes {
    private final ImportRequest request;
    private final Set<String> unusedTypes;

    DeclaredTypes(ImportRequest request) {
        this.request = request;
        this.unusedTypes = new TreeSet<>(request.types().keySet());
    }

    void requireAllUsed() {
        if (!unusedTypes.isEmpty()) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "--type names %s, which is a column of none of the files."
                            .formatted(ValueText.brief(unusedTypes.iterator().next())));
        }
    }

    void declare(Table table, Field field) {
        request.types()
                .forEach(
                        (name, type) -> {
                            String qualifier = table.owner() + ".";
                            if (field.isCalled(name)
                                    || (name.startsWith(qualifier)
                                            && field.isCalled(name.substring(qualifier.length())))) {
                                unusedTypes.remove(name);
                                retype(field, type);
                            }
                        });
        field.declared = field.heading.type();
        if (table.admin && field.declared == null && table.text != null) {
            String idType =
                    field.heading.options().getOrDefault("id-type", request.hints().integerIds() ? "long" : "string");
            boolean soleId =
                    field.role == Role.ID
                            && (table.keys().size() == 1 || field.heading.options().containsKey("id-type"));
            field.declared =
                    Objects.requireNonNullElse(
                            soleId ? Heading.typeOf(idType.toLowerCase(Locale.ROOT)) : null, FieldType.STRING);
        }
    }

    private static void retype(Field field, String type) {
        Heading typed = Heading.parse(":" + type);
        if (typed.role() == Role.IGNORE && !field.key && !field.isEnd()) {
            field.role = Role.IGNORE;
            field.property = "";
        } else if (typed.type() == null) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "--type can't make %s %s. The types are %s; any column but a key may be 'ignore'."
                            .formatted(field, ValueText.brief(type), Heading.TYPE_NAMES));
        } else {
            field.heading = field.heading.typedAs(typed);
        }
    }
}
