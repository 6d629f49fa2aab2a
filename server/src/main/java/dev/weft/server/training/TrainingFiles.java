package dev.weft.server.training;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Small files with the kinds of field that real ones have.
final class TrainingFiles {
    static final int PLACES = 150_000;
    static final int WIDE_COLUMNS = 40;

    private static final List<String> WORDS =
            List.of("north", "south", "harbour", "upper valley", "île", "old market square", "ridge");

    private final SplittableRandom random = new SplittableRandom(1);
    private final Path directory;
    private final int shrink;

    private TrainingFiles(Path directory, int shrink) {
        this.shrink = shrink;
        this.directory = directory;
    }

    /// There are always as many places, since the trips refer to them.
    static void writeTo(Path directory, int shrink) throws IOException {
        new TrainingFiles(directory, shrink).writeAll();
    }

    private void writeAll() throws IOException {
        try (InputStream trips = TrainingFiles.class.getResourceAsStream("trips.parquet")) {
            Files.copy(requireNonNull(trips), directory.resolve("trips.parquet"));
        }
        int accounts = 200_000 / shrink;
        write(
                "places.csv",
                "id,size,kind,height\n",
                PLACES,
                row -> row + "," + random.nextInt(100) + "," + word() + "," + (row % 4 == 0 ? "" : random.nextInt(80)));
        write("roads.csv", "from,to\n", 500_000 / shrink, _ -> random.nextInt(PLACES) + "," + random.nextInt(PLACES));
        write(
                "accounts.csv",
                "code,name\r\n",
                accounts,
                row -> code(row) + ",\"" + word() + (row % 50 == 0 ? " \"\"A\"\"\n" : ", ") + row + "\"\r");
        write(
                "payments.csv",
                "from,to,amount,day\n",
                100_000 / shrink,
                _ ->
                        code(random.nextInt(accounts))
                                + ","
                                + code(random.nextInt(accounts))
                                + ","
                                + decimal()
                                + ","
                                + day());
        write(
                "readings.csv",
                "key,count,level,time,site,note\n",
                100_000 / shrink,
                row ->
                        row * 7919L % 1_000_003
                                + ","
                                + (random.nextLong() >> random.nextInt(64))
                                + ","
                                + decimal()
                                + ","
                                + day()
                                + "T1"
                                + row % 10
                                + ":30:2"
                                + row % 7
                                + ","
                                + word()
                                + ","
                                + token());
        write(
                "wide.csv",
                "",
                12_000 / shrink,
                _ -> Stream.generate(this::token).limit(WIDE_COLUMNS).collect(Collectors.joining(",")));
        write(
                "events.jsonl",
                "",
                20_000 / shrink,
                row ->
                        "{\"id\": "
                                + row
                                + ", \"site\": \""
                                + word()
                                + "\", \"level\": "
                                + decimal()
                                + ", \"note\": \""
                                + token()
                                + "\"}");
        write(
                "log.csv",
                "",
                200_000 / shrink,
                row -> (row % 3 == 0 ? "GET," : "PUT,") + row + "," + random.nextInt(-500, 5000) + "," + decimal());
    }

    private void write(String name, String header, int rows, IntFunction<String> line) throws IOException {
        try (Writer out = Files.newBufferedWriter(directory.resolve(name))) {
            out.write(header);
            for (int row = 0; row < rows; row++) {
                out.append(line.apply(row)).append('\n');
            }
        }
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    private String token() {
        return Long.toHexString(random.nextLong() >>> random.nextInt(40));
    }

    private String decimal() {
        return random.nextInt(100_000) + "." + random.nextInt(100);
    }

    private LocalDate day() {
        return LocalDate.ofEpochDay(random.nextInt(15_000, 20_000));
    }

    private static String code(int account) {
        return "AC-" + Integer.toHexString(account * 40_503);
    }
}
