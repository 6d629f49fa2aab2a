package dev.weft.cypher.procedure.builtin;

import dev.weft.cypher.function.spatial.Vectors;
import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.Procedure.Mode;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Setting;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.search.Analyzers;
import dev.weft.engine.search.Hit;
import dev.weft.engine.search.Searcher;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The procedures of vector and full-text indexes.
final class SearchProcedures {
    private static final Field INDEX_NAME = new Field("indexName", "STRING");

    private SearchProcedures() {}

    static List<Procedure> all() {
        List<Procedure> all = new ArrayList<>();
        for (EntityKind entity : EntityKind.values()) {
            all.addAll(ofEntities(entity));
        }
        all.add(
                new Procedure(
                        "db.index.vector.createNodeIndex",
                        List.of(
                                INDEX_NAME,
                                new Field("label", "STRING"),
                                new Field("propertyKey", "STRING"),
                                new Field("vectorDimension", "INTEGER"),
                                new Field("vectorSimilarityFunction", "STRING")),
                        List.of(),
                        Mode.SCHEMA,
                        "An older spelling of CREATE VECTOR INDEX.",
                        SearchProcedures::createIndex));
        all.add(
                new Procedure(
                        "db.index.fulltext.listAvailableAnalyzers",
                        List.of(),
                        List.of(
                                new Field("analyzer", "STRING"),
                                new Field("description", "STRING"),
                                new Field("stopwords", "LIST<STRING>")),
                        Mode.READ,
                        "The analyzers that a full-text index or query may name.",
                        (_, _) ->
                                Analyzers.all().stream()
                                        .map(each -> List.of(each.name(), each.summary(), each.stopWords()))
                                        .toList()));
        all.add(
                new Procedure(
                        "db.index.fulltext.awaitEventuallyConsistentIndexRefresh",
                        List.of(),
                        List.of(),
                        Mode.READ,
                        "Returns at once, because a query always sees every commit that its transaction does.",
                        (_, _) -> List.of()));
        return all;
    }

    /// Waits until the search indexes among some definitions have been filled, and have their graphs.
    static List<List<?>> await(ProcedureContext context, List<Definition> indexes, @Nullable Object seconds) {
        Duration patience = Duration.ofSeconds(Options.integer("timeOutSeconds", seconds, 0));
        long start = System.nanoTime();
        GraphTransaction transaction = context.transaction();
        for (Definition index : indexes) {
            Duration left = patience.minusNanos(System.nanoTime() - start);
            if (index.kind().isSearch()
                    && !transaction.searchIndex(index).awaitRest(left, transaction.cancellation())) {
                throw new WeftException(
                        ErrorCode.PROCEDURE_TIMED_OUT,
                        "The index `%s` is still being built after %s seconds. That goes on, and it can be queried meanwhile."
                                .formatted(index.name(), seconds));
            }
        }
        return List.of();
    }

    private static List<Procedure> ofEntities(EntityKind entity) {
        String noun = entity.noun();
        String title = entity.title();
        Field target = new Field(noun, entity.name());
        List<Field> hits = List.of(target, new Field("score", "FLOAT"));
        return List.of(
                Procedure.streaming(
                        "db.index.vector.query" + title + "s",
                        List.of(
                                INDEX_NAME,
                                new Field("numberOfNearestNeighbours", "INTEGER"),
                                new Field("query", "ANY")),
                        hits,
                        Mode.READ,
                        "The "
                                + noun
                                + "s whose vectors are about the nearest to the query, nearest first, with scores from 0 to 1.",
                        (context, arguments) -> nearest(entity, context, arguments).map(SearchProcedures::row)),
                Procedure.streaming(
                        "db.index.fulltext.query" + title + "s",
                        List.of(INDEX_NAME, new Field("queryString", "STRING"), new Field("options", "MAP", Map.of())),
                        hits,
                        Mode.READ,
                        "The "
                                + noun
                                + "s that match a query in Lucene's syntax, best first. The options are skip, limit and analyzer.",
                        (context, arguments) -> matching(entity, context, arguments).map(SearchProcedures::row)),
                Procedure.writing(
                        "db.create.set" + title + "VectorProperty",
                        List.of(target, new Field("key", "STRING"), new Field("vector", "ANY")),
                        List.of(),
                        "Sets a property to a list of finite numbers, each rounded to a 32-bit float.",
                        "SET " + noun + "[key] = vector",
                        arguments ->
                                List.of(
                                        Options.required(noun, Object.class, arguments.get(0)),
                                        Options.required("key", String.class, arguments.get(1)),
                                        rounded(vector(arguments.get(2), "vector")))));
    }

    private static Stream<Hit> nearest(EntityKind entity, ProcedureContext context, List<@Nullable Object> arguments) {
        long most = Options.integer("numberOfNearestNeighbours", arguments.get(1), 1);
        float[] query = vector(arguments.get(2), "query");
        return searcher(RuleKind.VECTOR, entity, arguments.get(0), context).nearest(query, most, context.holding());
    }

    private static Stream<Hit> matching(EntityKind entity, ProcedureContext context, List<@Nullable Object> arguments) {
        String query = Options.required("queryString", String.class, arguments.get(1));
        Options options = Options.of(arguments.get(2));
        long skip = Math.min(options.integer("skip", 0, 0), Integer.MAX_VALUE);
        long limit = Math.min(options.integer("limit", Integer.MAX_VALUE, 0), Integer.MAX_VALUE);
        Object named = options.entries().get("analyzer");
        String analyzer = named == null ? null : Options.required("analyzer", String.class, named);
        return searcher(RuleKind.FULLTEXT, entity, arguments.get(0), context)
                .matching(query, analyzer, skip + limit, context.holding())
                .skip(skip);
    }

    private static List<List<?>> createIndex(ProcedureContext context, List<@Nullable Object> arguments) {
        Subject subject =
                new Subject(
                        EntityKind.NODE,
                        Options.required("label", String.class, arguments.get(1)),
                        List.of(Options.required("propertyKey", String.class, arguments.get(2))));
        Rule rule =
                new Rule(RuleKind.VECTOR, subject)
                        .configured(
                                Map.of(
                                        Setting.DIMENSIONS.key(),
                                                Options.required("vectorDimension", Long.class, arguments.get(3)),
                                        Setting.SIMILARITY.key(),
                                                Options.required(
                                                        "vectorSimilarityFunction", String.class, arguments.get(4))));
        String name = Definition.checkName(arguments.getFirst());
        context.transaction().editSchema().apply(new Edit.Create(rule, Edit.Mode.FAIL), name);
        return List.of();
    }

    private static Searcher searcher(
            RuleKind kind, EntityKind entity, @Nullable Object name, ProcedureContext context) {
        String family = kind.name().toLowerCase(Locale.ROOT);
        for (Definition index : context.transaction().definitions()) {
            if (index.kind() == kind && index.name().equals(name)) {
                EntityKind actual = index.subject().entity();
                if (actual != entity) {
                    throw failure(
                            "The index `%s` is of %ss. Call db.index.%s.query%ss"
                                    .formatted(name, actual.noun(), family, actual.title()));
                }
                return context.transaction().search(index, context.graph());
            }
        }
        throw failure(
                "There is no such %s schema index: %s. SHOW %s INDEXES lists those that exist"
                        .formatted(family, name, kind));
    }

    private static List<?> row(Hit hit) {
        return List.of(hit.entity(), hit.score());
    }

    private static float[] vector(@Nullable Object argument, String parameter) {
        if (argument instanceof List<?> list && list.size() <= Setting.MOST_DIMENSIONS) {
            return Vectors.toFloats(list);
        }
        throw Options.invalid(parameter, "a list of up to " + Setting.MOST_DIMENSIONS + " numbers", argument);
    }

    private static List<Double> rounded(float[] vector) {
        return IntStream.range(0, vector.length).mapToObj(i -> (double) vector[i]).toList();
    }

    private static WeftException failure(String problem) {
        return new WeftException(ErrorCode.PROCEDURE_FAILED, problem + ".");
    }
}
