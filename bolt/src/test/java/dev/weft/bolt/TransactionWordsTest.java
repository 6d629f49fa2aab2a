package dev.weft.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

class TransactionWordsTest extends ServerFixture {
    @Test
    void memgraphsClientsSpellOutTheirTransactions() throws Exception {
        try (RawClient client = new RawClient(server).logOn(4, 4)) {
            for (String ending : List.of("ROLLBACK", "COMMIT")) {
                say(client, "BEGIN");
                client.expectEcho("inside");
                say(client, ending);
                assertThat(database.nextEnding()).isEqualTo(ending.toLowerCase(Locale.ROOT));
            }
        }
    }

    @Test
    void otherClientsGetASyntaxError() throws IOException {
        try (RawClient client = new RawClient(server).logOn(5, 0)) {
            client.run("BEGIN", 0L).expectFailure(ErrorCode.SYNTAX);
        }
    }

    private static void say(RawClient client, String word) throws IOException {
        assertThat(client.run(word, 0L).pull(-1).success()).containsEntry("fields", List.of());
        assertThat(client.success()).containsEntry("has_more", false);
    }
}
