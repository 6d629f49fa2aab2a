package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;

import dev.weft.importer.rows.ColumnNames;
import dev.weft.importer.rows.Notice;
import dev.weft.importer.rows.RowFile;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;

/// An open file of JSON objects. A field is the place of a name among those that the query reads.
public abstract sealed class JsonFile implements RowFile permits JsonLines, JsonArray {
    private static final int LONGEST_STRING = 20_000_000;
    private static final int LONGEST_KEY = 50_000;
    private static final int LONGEST_NUMBER = 1000;

    /// The text is UTF-8 by the time that it is parsed. [JsonValues] limits the nesting of what it reads.
    static final JsonFactory PARSERS =
            new JsonFactoryBuilder()
                    .disable(JsonFactory.Feature.CHARSET_DETECTION)
                    .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                    .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .streamReadConstraints(
                            StreamReadConstraints.builder()
                                    .maxStringLength(LONGEST_STRING)
                                    .maxNameLength(LONGEST_KEY)
                                    .maxNumberLength(LONGEST_NUMBER)
                                    .build())
                    .build();

    final TextFile text;
    final List<String> wanted;
    final boolean whole;

    /// The wanted names that some object has had, and a key for each that has stood in for it.
    final Set<String> found = ConcurrentHashMap.newKeySet();

    final ConcurrentMap<String, String> standIns = new ConcurrentSkipListMap<>();
    volatile boolean hasRows;

    JsonFile(TextFile text, Collection<String> wanted, boolean whole) {
        this.text = text;
        this.wanted = List.copyOf(wanted);
        this.whole = whole;
    }

    /// Opens JSON Lines for the `wanted` keys, and for whole rows if `whole`.
    public static RowFile ofLines(TextFile text, Collection<String> wanted, boolean whole) {
        return new JsonLines(text, wanted, whole);
    }

    /// Likewise, for one array of objects.
    public static RowFile ofArray(TextFile text, Collection<String> wanted, boolean whole) {
        return new JsonArray(text, wanted, whole);
    }

    /// Whether a file is one object that holds an array of rows, rather than an object on each line. Fails if that
    /// can't be told.
    public static boolean wrapsRows(TextFile text) {
        try (TextInput input = text.open();
                JsonParser parser = PARSERS.createParser(input.streamFrom(text.start()))) {
            RowArray array = new RowArray();
            if (!array.advance(parser)) {
                throw text.unreadable(
                        "it is one object with an empty array, so it has either one row or none. If the object is a row, save it as a .jsonl file.");
            }
            while (!parser.getParsingContext().inRoot()) {
                parser.skipChildren().nextToken();
            }
            return parser.nextToken() == null;
        } catch (JsonFault | JsonProcessingException _) {
            return false; // Its reader will say what is wrong.
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }

    @Override
    public int columnOf(String name) {
        return wanted.indexOf(name);
    }

    @Override
    public Map<String, Integer> columns() {
        return Map.of();
    }

    @Override
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        if (!standIns.isEmpty()) {
            StringJoiner near = new StringJoiner(", ", "the query reads ", ".");
            standIns.forEach((name, key) -> near.add("'%s' from the key '%s'".formatted(name, key)));
            notices.add(Notice.of(Notice.Kind.HEADER_ADAPTED, text.address(), near.toString()));
        }
        List<String> absent = new ArrayList<>(wanted);
        absent.removeAll(found);
        if (hasRows && !absent.isEmpty()) {
            String lack =
                    "no object that was read has " + ColumnNames.show(absent) + ", which the query reads as null.";
            notices.add(Notice.of(Notice.Kind.COLUMN_ABSENT, text.address(), lack));
        }
        return notices;
    }
}
