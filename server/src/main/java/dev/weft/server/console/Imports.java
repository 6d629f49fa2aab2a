package dev.weft.server.console;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Client;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bulk.Activity;
import dev.weft.bulk.FileHints;
import dev.weft.bulk.Import;
import dev.weft.bulk.ImportRequest;
import dev.weft.bulk.ImportSummary;
import dev.weft.bulk.Input;
import dev.weft.bulk.Preview;
import dev.weft.server.http.Exchange;
import dev.weft.server.importing.HintOptions;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/// The steps from an upload to the graph. Each request says again all that the user has chosen.
final class Imports {
    private static final int SAMPLE_ROWS = 8;
    private static final int MOST_SKIPPED = 100;

    private record Progress(Activity.Stage stage, long rows, @Nullable Double fraction) {}

    private record Skipped(long line, String reason) {}

    private record Imported(ImportSummary summary, List<Skipped> firstSkipped, double milliseconds) {}

    private final Database database;
    private final Settings settings;
    private final Uploads uploads;
    private final Jobs jobs;

    Imports(Database database, Settings settings, Uploads uploads, Jobs jobs) {
        this.database = database;
        this.settings = settings;
        this.uploads = uploads;
        this.jobs = jobs;
    }

    void sample(Exchange exchange, Client client) throws IOException {
        serve(exchange, client, (job, _) -> shorten(job.sample(SAMPLE_ROWS)));
    }

    void preview(Exchange exchange, Client client) throws IOException {
        serve(exchange, client, (job, _) -> job.preview());
    }

    void run(Exchange exchange, Client client) throws IOException {
        serve(exchange, client, this::load);
    }

    private void serve(Exchange exchange, Client client, BiFunction<Import, String, Object> step) throws IOException {
        Json choices = Json.read(exchange);
        String upload = choices.text("upload");
        Path file = uploads.acquire(upload);
        try {
            ImportRequest request = request(choices, file.getFileName().toString());
            Settings beside = settings.withImportDirectory(requireNonNull(file.getParent()));
            jobs.run(
                    exchange,
                    client,
                    options ->
                            new Work(new Import(database, beside, request, options), job -> step.apply(job, upload)));
        } finally {
            uploads.release(upload);
        }
    }

    private record Work(Import job, Function<Import, Object> step) implements Jobs.Work {
        @Override
        public Object run() {
            return step.apply(job);
        }

        @Override
        public Object progress() {
            Activity now = job.activity();
            return new Progress(now.stage(), now.rows(), Double.isNaN(now.fraction()) ? null : now.fraction());
        }
    }

    private Imported load(Import job, String upload) {
        long began = System.nanoTime();
        List<Skipped> skipped = new ArrayList<>();
        ImportSummary summary =
                job.run(
                        row -> {
                            if (skipped.size() < MOST_SKIPPED) {
                                skipped.add(new Skipped(row.line(), row.reason()));
                            }
                        });
        uploads.remove(upload);
        return new Imported(summary, skipped, Answer.milliseconds(System.nanoTime() - began));
    }

    private static ImportRequest request(Json choices, String file) {
        boolean ofNodes = choices.isTrue("ofNodes");
        List<String> names = choices.texts("names");
        List<String> ends = choices.texts("ends");
        if (ofNodes ? !ends.isEmpty() : names.size() > 1 || (!ends.isEmpty() && ends.size() != 2)) {
            throw Json.malformed("A relationship has one type and two ends, and a node has no ends.");
        }
        if (names.isEmpty() && choices.has("key")) {
            throw Json.malformed(ofNodes ? "Give the nodes a label." : "Give the relationships a type.");
        }
        FileHints hints;
        try {
            hints = HintOptions.parse(choices.texts("options"));
        } catch (IllegalArgumentException wrong) {
            throw Json.malformed(String.valueOf(wrong.getMessage()));
        }
        List<Input> inputs = List.of(new Input(names, ends, List.of(file)));
        boolean merge = choices.isTrue("merge");
        boolean skip = choices.isTrue("skip");
        return new ImportRequest(
                ofNodes ? inputs : List.of(),
                ofNodes ? List.of() : inputs,
                choices.has("key") ? Map.of(names.getFirst(), choices.texts("key")) : Map.of(),
                choices.textsByName("types"),
                List.of(),
                hints,
                merge,
                skip && ofNodes && !merge,
                skip && !ofNodes);
    }

    private static Preview.Sample shorten(Preview.Sample sample) {
        Function<List<String>, List<String>> shorten = texts -> texts.stream().map(Cell::shorten).toList();
        return new Preview.Sample(shorten.apply(sample.titles()), sample.rows().stream().map(shorten).toList());
    }
}
