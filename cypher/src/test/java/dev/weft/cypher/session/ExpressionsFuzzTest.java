package dev.weft.cypher.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The target of `build/fuzz Expressions`. Mutated text seldom gets past the parser, so here an input is a series of
/// choices: one of [CypherFuzzTest]'s scripts, some of its literals, and odd expressions to put in their place.
public final class ExpressionsFuzzTest {
    private static final Pattern LITERAL = Pattern.compile("'[^'\\\\]*'|\\b\\d+(\\.\\d+)?\\b|\\b(null|true|false)\\b");
    private static final List<String> VALUES =
            """
            null; true; 0; 1; -1; 2; 1025; 2147483647; 2147483648; -2147483649; 9223372036854775807
            -9223372036854775808; 0.5; -0.0; 1e308; 0.0/0; 1.0/0; ''; 'a'; 'name'; 'A'; '🧵'; '\\uD83E'; '('; '%'; '1'
            'day'; 'Europe/Oslo'; 'a.csv'; []; [null]; [1, 2.5]; ['a', '']; [[1], []]; [{}]; {}; {a: null}; {x: 1, y: 2}
            $id; $name; $rows; date('+999999999-12-31'); date('2020-02-29'); localdatetime('-999999999-01-01T00:00')
            datetime('2024-10-27T02:30[Europe/Oslo]'); time('23:59:59.999999999-18:00'); localtime('00:00')
            duration({months: 9223372036854775807}); duration({seconds: -9223372036854775807}); duration('P1DT0.5S')
            point({x: 1e308, y: 0}); point({latitude: 90, longitude: 0, height: 1}); COLLECT { MATCH (q) RETURN q }
            COLLECT { MATCH (q) RETURN q }[0]; [()-[q]->() | q][0]; [q = ()-->() | q][0]
            """
                    .lines()
                    .flatMap(line -> Stream.of(line.split("; ")))
                    .toList();
    private static final List<String> FORMS =
            """
            (# + #); (# - #); (# * #); (# / #); (# % #); (# ^ #); (-(#)); (# = #); (# < #); (# IN #); (# AND #); (# || #)
            (# =~ #); (# STARTS WITH #); (# IS NULL); (#)[#]; (#)[#..#]; (#).year; (#).x; [#, #]; {a: #}; {days: #}
            CASE # WHEN # THEN # END; [q IN # WHERE q <> # | q]; reduce(r = #, q IN # | r + q); any(q IN # WHERE q > #)
            [q IN [#] | @(q)]; COLLECT { UNWIND [#, #] AS q RETURN @(q) }; COLLECT { UNWIND [#, #] AS q RETURN @(q, #) }
            COLLECT { UNWIND [#, #, #] AS q RETURN DISTINCT q ORDER BY q }; @(#); @(#); @(#, #); @(#, #); @(#, #, #)
            """
                    .lines()
                    .flatMap(line -> Stream.of(line.split("; ")))
                    .toList();
    private static final int DEPTH = 3;

    private static final List<String> SCRIPTS = new ArrayList<>();
    private static final List<String> FUNCTIONS = new ArrayList<>();

    public static void fuzzerInitialize(String[] arguments) throws IOException {
        CypherFuzzTest.fuzzerInitialize(arguments);
        CypherFuzzTest.seeds().forEach(seed -> SCRIPTS.add(new String(seed, UTF_8)));
        try (Database database = Weft.inMemory()) {
            FUNCTIONS.addAll(database.query("SHOW FUNCTIONS YIELD name RETURN DISTINCT name").list(String.class));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        var choices = new ByteArrayInputStream(input);
        String script = choices.read() % 2 == 0 ? "RETURN 0" : pick(SCRIPTS, choices);
        for (int edits = 1 + choices.read() % 2; edits > 0; edits--) {
            List<MatchResult> literals = LITERAL.matcher(script).results().toList();
            if (!literals.isEmpty()) {
                MatchResult literal = pick(literals, choices);
                script =
                        script.substring(0, literal.start())
                                + expression(choices, DEPTH)
                                + script.substring(literal.end());
            }
        }
        CypherFuzzTest.fuzzerTestOneInput(script.getBytes(UTF_8));
    }

    @AfterAll
    public static void fuzzerTearDown() {
        CypherFuzzTest.fuzzerTearDown();
    }

    public static List<byte[]> seeds() {
        var random = new SplittableRandom(1);
        List<byte[]> seeds = Stream.generate(() -> new byte[24]).limit(50).toList();
        seeds.forEach(random::nextBytes);
        return seeds;
    }

    @Test
    void seedsPass(@TempDir Path scratch) throws IOException {
        fuzzerInitialize(new String[] {scratch.toString()});
        for (byte[] seed : seeds()) {
            fuzzerTestOneInput(seed);
        }
    }

    /// In a form, `#` stands for an expression and `@` for the name of a function.
    private static String expression(ByteArrayInputStream choices, int depth) {
        if (depth == 0 || choices.read() < 256 * (DEPTH + 1 - depth) / (DEPTH + 1)) {
            return pick(VALUES, choices);
        }
        var text = new StringBuilder();
        pick(FORMS, choices)
                .chars()
                .forEach(
                        each ->
                                text.append(
                                        switch (each) {
                                            case '#' -> expression(choices, depth - 1);
                                            case '@' -> pick(FUNCTIONS, choices);
                                            default -> Character.toString(each);
                                        }));
        return text.toString();
    }

    private static <T> T pick(List<T> options, ByteArrayInputStream choices) {
        int choice = options.size() > 256 ? choices.read() << 8 | choices.read() : choices.read();
        return options.get(Math.floorMod(choice, options.size()));
    }
}
