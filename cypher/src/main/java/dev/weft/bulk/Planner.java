package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Workers;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.TableSurvey;
import dev.weft.importer.survey.TextTable;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
            ImportDirectory directory,
            Workers workers,
            Function<Table, AtomicLong> progress) {
        this.request = request;
        this.queries = queries;
        this.workers = workers;
        this.progress = progress;
        this.opener = new TableOpener(directory, queries, request.hints());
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
        relationships.forEach(spaces::findEnds);
        decideTypes(relationships);
        return new ImportPlan(request, nodes, relationships, spaces.all(), notes);
    }

    private void decideTypes(List<Table> tables) {
        Map<String, List<Table>> byOwner = new LinkedHashMap<>();
        for (Table table : tables) {
            if (table.text == null) {
                surveyTyped(table);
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
                throw table.fault(blank, emptyKey(field));
            }
            if (field.role == Heading.Role.PROPERTY && field.property.isEmpty() && field.survey.first() != null) {
                field.property = "column" + (field.column + 1);
                notes.add("'%s': a column without a name became %s.".formatted(table.file.address(), field.property));
            }
        }
        table.rows = survey.rows();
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

    /// Only the keys need looking at: they must be there, and all of one type.
    private void surveyTyped(Table table) {
        AtomicLong read = progress.apply(table);
        String load = Statements.load(table.file, table.format);
        table.rows = (Long) requireNonNull(queries.run(load + " RETURN count(*)").rows().getFirst().getFirst());
        for (Field field : table.keys()) {
            String value = new Conversion(table, field, request.hints()).raw();
            List<@Nullable Object> found =
                    queries.run("%s RETURN count(%2$s), min(%2$s), max(%2$s)".formatted(load, value)).rows().getFirst();
            if (!Objects.equals(found.get(0), table.rows)) {
                Object row =
                        queries.run(
                                        "%s WITH linenumber() AS n WHERE %s IS NULL RETURN n LIMIT 1"
                                                .formatted(load, value))
                                .rows()
                                .getFirst()
                                .getFirst();
                throw table.fault("in row " + row + ", " + emptyKey(field));
            }
            FieldType least = ExistingGraph.typeOf(found.get(1));
            field.type = Objects.requireNonNullElse(least, FieldType.STRING);
            FieldType existing = graph.propertyTypes(table).get(field.property);
            if (field.declared == null
                    && (existing == FieldType.STRING || least != ExistingGraph.typeOf(found.get(2)))) {
                field.declared = FieldType.STRING;
            } else if (field.declared == null && existing != null && existing != least) {
                throw table.fault(
                        "the keys in %s are %s, but those in the graph are %s. Convert them with --type %s=%s."
                                .formatted(field, field.type, existing, field.heading.name(), existing));
            }
        }
        read.set(table.rows);
    }

    private static String emptyKey(Field field) {
        return field + " is the key, but is empty here. Fill it in, or name another key with --key.";
    }

    private static void requireLastingKey(Table table) {
        if (table.space == null || table.space.lifetime() == KeySpace.Lifetime.SCAFFOLD) {
            throw table.fault(
                    "--merge can't tell which nodes these are. They need a label of their own and a key that is stored, as in --nodes Person=file with id:ID.");
        }
    }
}
