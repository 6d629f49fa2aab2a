package dev.weft.bulk;

import dev.weft.engine.value.ValueText;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// An import with everything decided that its files can decide.
///
/// @param spaces those of its nodes
/// @param notes what was taken for granted about the files
record ImportPlan(
        ImportRequest request,
        List<Table> nodes,
        List<Table> relationships,
        List<KeySpace> spaces,
        List<String> notes) {
    Statements statements(Table table) {
        return new Statements(table, request.hints());
    }

    /// What comes before the tables' own statements.
    List<String> opening() {
        return Stream.concat(request.schema().stream(), spaces.stream().map(KeySpace::createConstraint)).toList();
    }

    List<String> closing() {
        return spaces.stream().flatMap(space -> space.dismantle().stream()).toList();
    }

    /// The statement that writes a table's rows.
    ///
    /// @param wary whether a row whose key is taken is to be passed over, so that it can be looked for afterwards
    String write(Table table, boolean wary) {
        Statements statements = statements(table);
        if (!table.ofNodes) {
            return request.merge() ? statements.mergeRelationships() : statements.createRelationships();
        }
        return table.space != null && (request.merge() || wary)
                ? statements.mergeNodes(request.merge())
                : statements.createNodes();
    }

    /// A script that does the same, with what was found in each file in comments.
    String describe() {
        List<String> parts = new ArrayList<>();
        opening().forEach(statement -> parts.add(statement.strip() + ";"));
        for (Table table : Stream.concat(nodes.stream(), relationships.stream()).toList()) {
            parts.add(columnsOf(table) + write(table, request.skipDuplicateNodes()) + ";");
        }
        closing().forEach(statement -> parts.add(statement + ";"));
        return String.join("\n\n", parts) + "\n";
    }

    private static String columnsOf(Table table) {
        var lines =
                new StringBuilder(
                        "// %s: %,d %s\n"
                                .formatted(
                                        ValueText.literal(table.file.address()),
                                        table.rows,
                                        table.rows == 1 ? "row" : "rows"));
        List<String> titles = table.fields.stream().map(field -> ValueText.brief(field.title.strip())).toList();
        int width = titles.stream().mapToInt(String::length).max().orElse(0);
        for (Field field : table.fields) {
            String title = titles.get(field.column);
            lines.append("//   ")
                    .append(title)
                    .repeat(' ', width - title.length() + 2)
                    .append(useOf(table, field))
                    .append('\n');
        }
        return lines.toString();
    }

    static String useOf(Table table, Field field) {
        String type =
                (field.survey == null && field.declared == null && !field.key && !field.isEnd()
                                ? "as in the file"
                                : field.type)
                        + (field.heading.list() ? "[]" : "");
        return switch (field.role) {
            case START_ID -> type + ", the start: " + ValueText.brief(table.ends.get(0).name());
            case END_ID -> type + ", the end: " + ValueText.brief(table.ends.get(1).name());
            case LABEL -> "labels";
            case TYPE -> "the type";
            case ID, PROPERTY, IGNORE -> field.key ? type + ", the key" : field.property.isEmpty() ? "left out" : type;
        };
    }
}
