package dev.weft.bulk;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.ColumnSurvey;
import dev.weft.importer.survey.Convention;
import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

/// One column of a [Table], and what has been decided about it so far.
final class Field {
    final int column;

    /// As it stands in the file.
    final String title;

    Heading heading;
    Heading.Role role;

    /// The key of the property that it becomes, or the empty text.
    String property;

    /// Whether it identifies its node or, under `--merge`, helps to identify its relationship.
    boolean key;

    /// The type that the header, the user or the graph demands.
    @Nullable FieldType declared;

    /// Null if the file has types of its own.
    @Nullable ColumnSurvey survey;

    FieldType type = FieldType.STRING;
    Convention convention = Convention.AMERICAN;

    /// For an end whose nodes have integer keys: whether it holds other text too, which can match none of them.
    boolean hasStrays;

    /// For JSON: whether some objects lack it, which says nothing of its value as a null would.
    boolean sparse;

    Field(int column, String title, Heading heading) {
        this.column = column;
        this.title = title;
        this.heading = heading;
        this.role = heading.role();
        this.property = role == Heading.Role.PROPERTY || role == Heading.Role.ID ? heading.name() : "";
    }

    boolean isCalled(String name) {
        return heading.name().equalsIgnoreCase(name.strip());
    }

    boolean isEnd() {
        return role == Heading.Role.START_ID || role == Heading.Role.END_ID;
    }

    /// Its name, as a shell needs it in an option.
    String inOption() {
        String name = heading.name();
        return name.matches("[\\p{L}\\p{N}_.-]*") ? name : "'" + name.replace("'", "'\\''") + "'";
    }

    String emptyKey() {
        return this + " is the key, but is empty here. Fill it in, or name another key with --key.";
    }

    /// For a message.
    @Override
    public String toString() {
        return "the column " + ValueText.brief(title.strip());
    }
}
