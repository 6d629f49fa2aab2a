package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;

import dev.weft.importer.rows.ColumnNames;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;

/// Steps through the array of a document that holds its rows. That is the document itself or else, as in `{"total": 2,
/// "data": [{…}, {…}]}`, the only array of objects that its objects have.
final class RowArray {
    private static final String RULE =
            "LOAD JSON reads one array of objects. For an object on each line, use LOAD JSONL.";

    /// Of an array within an object, such as `/result/items`.
    private @Nullable String path;

    /// Null until an object is found to hold the rows.
    @Nullable String path() {
        return path;
    }

    /// Moves to the first token of the next row. Returns false, having read the whole document, if there is none.
    boolean advance(JsonParser parser) throws IOException {
        if (!parser.hasCurrentToken() && parser.nextToken() == JsonToken.START_OBJECT) {
            return enter(parser);
        }
        if (!parser.hasToken(JsonToken.START_ARRAY) && !parser.hasToken(JsonToken.END_OBJECT)) {
            throw new JsonFault("the file does not start with '[' or '{'. " + RULE);
        }
        if (parser.nextToken() != JsonToken.END_ARRAY) {
            return true;
        }
        if (path != null && search(parser) == JsonToken.START_OBJECT) {
            throw new JsonFault(
                    "the rows could be either of the arrays %s. Save the one that is meant as a file of its own."
                            .formatted(ColumnNames.show(List.of(path, pathOfRows(parser)))));
        }
        return end(parser);
    }

    /// Moves from the start of a document that is an object to its first row.
    private boolean enter(JsonParser parser) throws IOException {
        JsonToken found = search(parser);
        if (found == null) {
            throw new JsonFault("the object holds no array of objects. " + RULE);
        }
        if (found == JsonToken.END_ARRAY) {
            return end(parser);
        }
        path = pathOfRows(parser);
        return true;
    }

    /// Reads on within the outermost object, and stops at the start of an array's first element if that is an object.
    /// Otherwise it stops at the end, and returns [JsonToken#END_ARRAY] if it has passed an empty array, or else null.
    private static @Nullable JsonToken search(JsonParser parser) throws IOException {
        JsonToken empty = null;
        while (!parser.getParsingContext().inRoot()) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                JsonToken first = parser.nextToken();
                if (first == JsonToken.START_OBJECT) {
                    return first;
                }
                empty = first == JsonToken.END_ARRAY ? first : empty;
                for (JsonToken next = first; next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    parser.skipChildren();
                }
            }
        }
        return empty;
    }

    private static boolean end(JsonParser parser) throws IOException {
        if (parser.nextToken() != null) {
            throw new JsonFault("more follows the end of the first value. " + RULE);
        }
        return false;
    }

    /// The parser is at the start of the first row.
    private static String pathOfRows(JsonParser parser) {
        return parser.getParsingContext().getParent().getParent().pathAsPointer().toString();
    }
}
