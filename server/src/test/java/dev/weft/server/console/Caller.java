package dev.weft.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;

/// Makes the page's requests.
final class Caller {
    private static final HttpClient CLIENT = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final ConsoleServer server;
    private String token = "";

    Caller(ConsoleServer server) {
        this.server = server;
    }

    static JsonElement json(String text) {
        return JsonParser.parseString(text);
    }

    /// Follows a path of names and indexes, such as `rows.0.1.text`.
    static JsonElement at(JsonElement root, String path) {
        JsonElement found = root;
        for (String step : path.split("\\.", -1)) {
            found =
                    found instanceof JsonObject object
                            ? object.get(step)
                            : found.getAsJsonArray().get(Integer.parseInt(step));
            assertThat(found).as("%s of %s", path, root).isNotNull();
        }
        return found;
    }

    static String text(JsonElement root, String path) {
        return at(root, path).getAsString();
    }

    Caller logIn(String user) throws Exception {
        token = text(call("login", Map.of("user", user, "password", ConsoleServer.PASSWORD)), "token");
        return this;
    }

    HttpResponse<String> get(String path) throws Exception {
        return send(HttpRequest.newBuilder(server.uri().resolve(path)));
    }

    /// A string is sent as it is.
    HttpResponse<String> post(String name, Object body) throws Exception {
        return send(request(name, body));
    }

    /// The last line of an answer that must not be a refusal.
    JsonElement call(String name, Object body) throws Exception {
        HttpResponse<String> answer = post(name, body);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return json(answer.body().lines().toList().getLast());
    }

    JsonElement query(String statement) throws Exception {
        return call("query", Map.of("statement", statement));
    }

    /// The lines of a statement that is still running.
    BufferedReader start(String statement) throws Exception {
        HttpRequest request = request("query", Map.of("statement", statement)).build();
        return new BufferedReader(
                new InputStreamReader(CLIENT.send(request, BodyHandlers.ofInputStream()).body(), UTF_8));
    }

    HttpResponse<String> upload(String name, BodyPublisher content) throws Exception {
        return send(request("upload", "").header("Weft-File-Name", name).POST(content));
    }

    /// The upload's id.
    String upload(String name, String content) throws Exception {
        return text(json(upload(name, BodyPublishers.ofString(content)).body()), "id");
    }

    HttpRequest.Builder request(String name, Object body) {
        return HttpRequest.newBuilder(server.uri().resolve("api/" + name))
                .header("Content-Type", "application/json")
                .header("Authorization", "Bearer " + token)
                .POST(BodyPublishers.ofString(body instanceof String text ? text : new Gson().toJson(body)));
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return CLIENT.send(request.build(), BodyHandlers.ofString());
    }
}
