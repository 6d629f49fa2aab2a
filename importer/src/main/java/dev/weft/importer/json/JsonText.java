package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;

/// Reads a string that holds one JSON value, by the rules for the values of a file.
public final class JsonText {
    private JsonText() {}

    /// A blank text is null.
    public static @Nullable Object parse(String text) {
        try (JsonParser parser = JsonFile.PARSERS.createParser(text)) {
            try {
                Object value = parser.nextToken() == null ? null : JsonValues.box(parser, 0);
                if (parser.nextToken() != null) {
                    throw new JsonFault("more follows the first value.");
                }
                return value;
            } catch (JsonFault fault) {
                throw malformed(parser.currentTokenLocation(), fault.getMessage());
            } catch (JsonProcessingException fault) {
                throw malformed(parser.currentLocation(), fault.getOriginalMessage().split("[:(]", 2)[0].strip() + ".");
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static WeftException malformed(JsonLocation at, @Nullable String problem) {
        return new WeftException(
                ErrorCode.ARGUMENT,
                "Invalid JSON at line %d, column %d: %s".formatted(at.getLineNr(), at.getColumnNr(), problem));
    }
}
