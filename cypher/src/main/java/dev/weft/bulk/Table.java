package dev.weft.bulk;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.survey.TextTable;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// One file of an import.
final class Table {
    final Input input;
    final boolean ofNodes;
    final TextFile file;
    final FileFormat format;

    /// Null if the file has types of its own.
    final @Nullable TextTable text;

    final boolean admin;
    final List<Field> fields = new ArrayList<>();

    /// The labels, or the type, that all of its rows have.
    final List<String> names = new ArrayList<>();

    /// Not counting the empty ones.
    long rows;

    boolean hasEmptyRows;

    /// Null for nodes without a key.
    @Nullable KeySpace space;

    /// Where a relationship's start and end are looked up.
    final List<KeySpace> ends = new ArrayList<>();

    /// The spaces whose ids some file of the import has in a single column.
    Set<KeySpace> writtenWhole = Set.of();

    Table(
            Input input,
            boolean ofNodes,
            TextFile file,
            FileFormat format,
            @Nullable TextTable text,
            List<String> titles) {
        this.input = input;
        this.ofNodes = ofNodes;
        this.file = file;
        this.format = format;
        this.text = text;
        this.admin = Heading.isAdmin(titles);
        for (String title : titles) {
            Heading heading = Heading.parse(title);
            fields.add(new Field(fields.size(), title, admin || !heading.hasRole() ? heading : Heading.plain(title)));
        }
    }

    /// Its first label or its type, or the empty text. Tables with the same one agree on their columns' types.
    String owner() {
        return names.isEmpty() ? "" : names.getFirst();
    }

    List<Field> withRole(Heading.Role role) {
        return fields.stream().filter(field -> field.role == role).toList();
    }

    List<Field> keys() {
        return fields.stream().filter(field -> field.key).toList();
    }

    /// A relationship's start and end: the first of the [#endParts] of each.
    List<Field> endFields() {
        return List.of(endParts(0).getFirst(), endParts(1).getFirst());
    }

    /// The columns of its start, for 0, or of its end. There are several if its nodes' ids have several too.
    List<Field> endParts(int end) {
        return withRole(end == 0 ? Heading.Role.START_ID : Heading.Role.END_ID);
    }

    @Nullable Field find(String name) {
        Optional<Field> exact = fields.stream().filter(field -> field.heading.name().equals(name)).findFirst();
        return exact.or(() -> fields.stream().filter(field -> field.isCalled(name)).findFirst()).orElse(null);
    }

    String titles() {
        return ValueText.brief(fields.stream().map(field -> field.title.strip()).toList());
    }

    WeftException fault(String problem) {
        return new WeftException(ErrorCode.ARGUMENT, "'" + file.address() + "': " + problem);
    }

    /// Of the line or, in a file that has none, the row with that number.
    WeftException faultAt(@Nullable Object number, String problem) {
        String unit = text != null || format == FileFormat.JSONL ? "line" : "row";
        return new WeftException(
                ErrorCode.ARGUMENT, "'%s', %s %s: %s".formatted(file.address(), unit, number, problem));
    }

    WeftException fault(Witness value, String problem) {
        return file.malformed(value.position(), problem);
    }
}
