package dev.weft.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;

import dev.weft.server.http.Exchange;
import dev.weft.server.http.Refusal;

import org.jspecify.annotations.Nullable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The object that a request holds, whose members are checked as they are read, and the writing of answers.
final class Json {
    static final int LARGEST_REQUEST = 1 << 20;

    private static final String TYPE = "application/json";
    private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).disableHtmlEscaping().create();

    private final JsonObject members;

    private Json(JsonObject members) {
        this.members = members;
    }

    static Json read(Exchange exchange) throws IOException {
        // No form can send this type, and no other origin's script can without a consent that is never given.
        if (!String.valueOf(exchange.header("Content-Type")).startsWith(TYPE)) {
            throw new Refusal(HttpURLConnection.HTTP_UNSUPPORTED_TYPE, "Send the request as " + TYPE + ".");
        }
        var body = new ByteArrayOutputStream();
        exchange.copyBody(
                body,
                LARGEST_REQUEST,
                "The console takes up to 1 MB at a time. Run a longer script with weft query -f.");
        try {
            if (GSON.fromJson(body.toString(UTF_8), JsonElement.class) instanceof JsonObject object) {
                return new Json(object);
            }
        } catch (JsonParseException _) {
            throw malformed("The request is not valid JSON.");
        }
        throw malformed("The request must be a JSON object.");
    }

    static void send(Exchange exchange, Object answer) throws IOException {
        exchange.send(HttpURLConnection.HTTP_OK, TYPE, line(answer));
    }

    /// Records and maps become objects, without their nulls.
    static byte[] line(Object value) {
        return (GSON.toJson(value) + "\n").getBytes(UTF_8);
    }

    boolean has(String name) {
        return members.has(name);
    }

    boolean isTrue(String name) {
        return new JsonPrimitive(true).equals(members.get(name));
    }

    String text(String name) {
        return text(members.get(name), name);
    }

    /// Empty if it is missing.
    List<String> texts(String name) {
        JsonElement list = members.get(name);
        if (list != null && !list.isJsonArray()) {
            throw malformed("The request's '" + name + "' must be an array.");
        }
        return list == null
                ? List.of()
                : list.getAsJsonArray().asList().stream().map(each -> text(each, name)).toList();
    }

    /// Empty if it is missing.
    Map<String, String> textsByName(String name) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (members.get(name) instanceof JsonObject object) {
            object.asMap().forEach((key, value) -> texts.put(key, text(value, name)));
        } else if (has(name)) {
            throw malformed("The request's '" + name + "' must be an object.");
        }
        return texts;
    }

    static Refusal malformed(String problem) {
        return new Refusal(HttpURLConnection.HTTP_BAD_REQUEST, problem);
    }

    private static String text(@Nullable JsonElement value, String name) {
        if (value instanceof JsonPrimitive primitive && primitive.isString()) {
            return primitive.getAsString();
        }
        throw malformed("The request needs text for '" + name + "'.");
    }
}
