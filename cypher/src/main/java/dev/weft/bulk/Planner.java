package dev.weft.bulk;

import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Workers;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.TableSurvey;
import dev.weft.importer.survey.TextTable;
import dev.weft.importer.survey.Witness;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/// Reads an import's files through, and makes its plan. It writes nothing.
final class Planner {
    private final ImportRequest request;
    private final Queries queries;
    private final Workers workers;
    private final Function<Table, AtomicLong> progress;
    private final List<String> notes = new ArrayList<>();
    private final TableOpener opener;
    private final ExistingGraph graph;

    /// `progress` is told of each table as its reading starts, and gives the counter for its rows.
    Planner(
            ImportRequest request,
            Queries queries,
            TableOpener opener,
            Workers workers,
            Function<Table, AtomicLong> progress) {
        this.request = request;
        this.queries = queries;
        this.workers = workers;
        this.progress = progress;
        this.opener = opener;
        this.graph = new ExistingGraph(queries);
    }

    ImportPlan plan() {
        List<Table> nodes = request.nodes().stream().flatMap(input -> opener.open(input, true).stream()).toList();
        List<Table> relationships =
                request.relationships().stream().flatMap(input -> opener.open(input, false).stream()).toList();
        Roles roles = new Roles(request, graph, notes);
        nodes.forEach(roles::assign);
        relationships.forEach(roles::assign);
        roles.requireOptionsUsed();
        decideTypes(nodes);
        KeySpaces spaces = new KeySpaces(nodes, graph);
        if (request.merge()) {
            nodes.forEach(Planner::requireLastingKey);
        }
        spaces.findEnds(relationships);
        decideTypes(relationships);
        return new ImportPlan(request, nodes, relationships, spaces.all(), notes.stream().distinct().toList());
    }

    private void decideTypes(List<Table> tables) {
        Map<String, List<Table>> byOwner = new LinkedHashMap<>();
        for (Table table : tables) {
            if (table.text == null) {
                progress.apply(table).set(table.rows);
                new TypedSurvey(table, queries, request.hints()).run(graph.propertyTypes(table));
                if (table.format == FileFormat.JSON && FileFormat.of(table.file) != FileFormat.JSON) {
                    notes.add(
                            "'%s': the rows are an array within an object, and the rest of that object was passed over."
                                    .formatted(table.file.address()));
                }
            } else {
                surveyText(table, table.text);
            }
            byOwner.computeIfAbsent(table.owner(), _ -> new ArrayList<>()).add(table);
        }
        byOwner.values().forEach(same -> new Typing(same, request.hints(), graph, notes).decide());
    }

    private void surveyText(Table table, TextTable text) {
        List<TableSurvey.Question> questions = table.fields.stream().map(this::questionFor).toList();
        int[] keys = table.keys().stream().mapToInt(field -> field.column).toArray();
        TableSurvey survey =
                opener.reading(
                        table.file,
                        () ->
                                TableSurvey.of(
                                        text,
                                        questions,
                                        keys,
                                        workers,
                                        queries.options().cancellation(),
                                        progress.apply(table)));
        Witness surplus = survey.surplus();
        if (surplus != null && !request.hints().ignoreExtraColumns()) {
            throw table.fault(
                    surplus,
                    "the row has more fields than the %d of the header, such as %s. Its columns have probably shifted: put quotes around fields that hold the separator. Or drop the surplus with --ignore-extra-columns."
                            .formatted(questions.size(), ValueText.brief(surplus.text())));
        }
        for (Field field : table.fields) {
            field.survey = survey.column(field.column);
            Witness blank = field.key ? survey.firstBlank(field.column) : null;
            if (blank != null) {
                throw table.fault(blank, field.emptyKey());
            }
            if (field.role == Heading.Role.PROPERTY && field.property.isEmpty() && field.survey.first() != null) {
                field.property = "column" + (field.column + 1);
                notes.add("'%s': a column without a name became %s.".formatted(table.file.address(), field.property));
            }
        }
        table.rows = survey.rows();
        ColumnNotes.requireNoTotals(table, survey.lastKey());
        table.hasEmptyRows = survey.hasEmptyRows();
        if (text.headerLine() > 0) {
            notes.add(
                    "'%s': the table starts on line %d, and what is above it was passed over."
                            .formatted(table.file.address(), text.headerLine()));
        }
    }

    /// An export's guarded fields are right but for their apostrophes, which no survey knows of.
    private TableSurvey.Question questionFor(Field field) {
        boolean anyText = field.role == Heading.Role.IGNORE || Conversion.isGuarded(field);
        FieldType declared = anyText ? FieldType.STRING : field.declared;
        return new TableSurvey.Question(
                declared,
                declared == FieldType.STRING ? null : Conversion.elementDelimiter(field, request.hints()),
                field.key || field.isEnd());
    }

    private static void requireLastingKey(Table table) {
        if (table.space == null || table.space.lifetime() == KeySpace.Lifetime.SCAFFOLD) {
            throw table.fault(
                    "--merge can't tell which nodes these are. They need a label of their own and a key that is stored, as in --nodes Person=file with id:ID.");
        }
    }
}
