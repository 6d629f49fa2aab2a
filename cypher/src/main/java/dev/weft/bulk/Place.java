package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.ColumnSurvey;
import dev.weft.importer.survey.Convention;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// A column of one text file, with what its survey found.
record Place(Table table, Field field, ColumnSurvey survey) {
    /// Under either convention.
    Set<FieldType> types() {
        Set<FieldType> types = EnumSet.noneOf(FieldType.class);
        Stream.of(Convention.values()).forEach(convention -> types.addAll(survey.types(convention)));
        return types;
    }

    /// The convention under which alone the column has one of the types, or null.
    @Nullable Convention soleConvention(Predicate<FieldType> kind) {
        List<Convention> fitting =
                Stream.of(Convention.values()).filter(each -> survey.types(each).stream().anyMatch(kind)).toList();
        return fitting.size() == 1 ? fitting.getFirst() : null;
    }

    /// For each type that the column lacks, the first value against it. They are in the file's order.
    List<Witness> against() {
        return Stream.of(Convention.values())
                .flatMap(convention -> Stream.of(FieldType.values()).map(type -> survey.against(type, convention)))
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingLong(Witness::position))
                .toList();
    }

    boolean isSplitAt(String delimiter) {
        return delimiter.equals(requireNonNull(table.text).options().delimiter());
    }

    /// Says that the column has a value. `rest` goes on from there, with a `%s` for each detail.
    @SuppressWarnings("AnnotateFormatMethod")
    WeftException fault(Witness value, String rest, Object... details) {
        return table.fault(value, field + " has " + ValueText.brief(value.text()) + rest.formatted(details));
    }
}
