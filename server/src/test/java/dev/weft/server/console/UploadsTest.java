package dev.weft.server.console;

import static dev.weft.server.console.Caller.at;
import static dev.weft.server.console.Caller.json;
import static dev.weft.server.console.Caller.text;
import static dev.weft.server.console.ConsoleServer.await;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Files on their way from the page to the graph.
@Timeout(60)
class UploadsTest {
    private static final int LIMIT = 1000;
    private static final String PEOPLE = "id,born\n1,03/04/1990\n2,05/06/1985\n";

    @AutoClose private final ConsoleServer server;
    private final Caller caller;

    UploadsTest(@TempDir Path uploads) throws IOException {
        server = new ConsoleServer(uploads, new Uploads.Limits(LIMIT, 2, Duration.ofHours(1)));
        caller = new Caller(server);
    }

    @Test
    void aQuestionIsAnsweredAndTheFileImportedAndRemoved() throws Exception {
        String id = caller.upload("people.csv", PEOPLE);
        assertThat(at(caller.call("sample", nodes(id)), "result.rows.1")).isEqualTo(json("['2', '05/06/1985']"));
        assertThat(text(caller.call("preview", nodes(id)), "failure.message")).contains("--date-order dmy");
        assertThat(text(caller.call("preview", nodes(id, "--date-order=dmy")), "result.columns.1.use"))
                .startsWith("date");
        assertThat(server.count("()")).isZero();

        caller.call("import", nodes(id, "--date-order=dmy"));
        assertThat(server.count("(:Person {id: 1, born: date('1990-04-03')})")).isOne();
        assertThat(server.uploadFolders()).isEmpty();
        assertThat(caller.post("import", nodes(id)).statusCode()).isEqualTo(404);
    }

    @Test
    void aFailedImportLeavesNothingAndCanSkipRows() throws Exception {
        caller.call("import", nodes(caller.upload("people.csv", "id\n1\n2\n")));
        Map<String, Object> links =
                new HashMap<>(Map.of("upload", caller.upload("k.csv", "a,b\n1,2\n2,9\n"), "names", List.of("KNOWS")));
        assertThat(text(caller.call("import", links), "failure.message"))
                .contains("line 3", "--skip-bad-relationships");
        assertThat(server.count("()-->()")).isZero();

        links.put("skip", true);
        JsonElement result = at(caller.call("import", links), "result");
        assertThat(text(result, "firstSkipped.0.line")).isEqualTo("3");
        assertThat(server.count("()-[:KNOWS]->()")).isOne();
    }

    @Test
    void anUploadIsPrivateWhateverItsName() throws Exception {
        String id = caller.upload("..%2F..%2F%23%C3%A4.csv", PEOPLE);
        Path folder = server.uploadFolders().getFirst();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder))).isEqualTo("rwx------");
        Path file = folder.resolve("_._..___.csv");
        assertThat(file).hasContent(PEOPLE);
        assertThat(text(caller.query("LOAD CSV FROM '" + file + "' AS row RETURN row"), "failure.message"))
                .contains("outside the import directory");

        assertThat(caller.post("preview", nodes(id, "@" + file)).body()).contains("Unmatched").doesNotContain("born");
        caller.call("discard", Map.of("id", id));
        assertThat(server.uploadFolders()).isEmpty();
    }

    @Test
    void uploadsPastALimitAreRefusedAndLeaveNothing() throws Exception {
        byte[] large = new byte[LIMIT + 1];
        assertThat(caller.upload("a", BodyPublishers.ofByteArray(large)).statusCode()).isEqualTo(413);
        assertThat(caller.upload("a", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large))).statusCode())
                .isEqualTo(413);
        assertThat(server.uploadFolders()).isEmpty();

        caller.upload("a", "x".repeat(LIMIT));
        caller.upload("b", "");
        assertThat(caller.upload("c", BodyPublishers.noBody()).body()).contains("already holds 2 uploads");
        server.close();
        assertThat(server.uploadFolders()).isEmpty();
    }

    @Test
    void anUploadThatBreaksOffIsRemoved() throws Exception {
        try (var socket = new Socket(server.uri().getHost(), server.uri().getPort())) {
            String start =
                    "POST /api/upload HTTP/1.1\r\nHost: localhost\r\nWeft-File-Name: a\r\nContent-Length: 99\r\n\r\nid";
            socket.getOutputStream().write(start.getBytes(UTF_8));
            await(() -> !server.uploadFolders().isEmpty());
        }
        await(() -> server.uploadFolders().isEmpty());
    }

    @Test
    void anUnusedUploadExpires(@TempDir Path uploads) throws Exception {
        try (var impatient = new ConsoleServer(uploads, new Uploads.Limits(LIMIT, 1, Duration.ofMillis(1)))) {
            assertThat(new Caller(impatient).upload("a.csv", PEOPLE)).isNotEmpty();
            await(() -> impatient.uploadFolders().isEmpty());
        }
    }

    @Test
    void onlyWhatAKilledServerLeftIsRemoved(@TempDir Path parent) throws Exception {
        Path live = Files.createDirectory(parent.resolve("weft-upload-" + ProcessHandle.current().pid() + "-1"));
        Path link = Files.createSymbolicLink(parent.resolve("weft-upload-999999999-2"), live);
        Path dead = Files.createDirectory(parent.resolve("weft-upload-999999999-3"));
        Files.writeString(dead.resolve("people.csv"), PEOPLE);
        Uploads.sweep(parent);
        assertThat(parent.toFile().listFiles()).containsExactlyInAnyOrder(live.toFile(), link.toFile());
    }

    private static Map<String, Object> nodes(String upload, String... options) {
        return Map.of("upload", upload, "ofNodes", true, "names", List.of("Person"), "options", List.of(options));
    }
}
