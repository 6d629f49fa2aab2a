package dev.weft.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.bolt.net.Tls;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class TlsTest {
    @TempDir Path directory;

    @Test
    void aWrongFileIsNamedWithWhatToDo() throws Exception {
        Certificate one = Certificate.make(directory, "one");
        Certificate other = Certificate.make(directory, "other");
        String key = Files.readString(one.key());
        String certificate = Files.readString(one.file());

        assertRefused(one.file(), other.key(), "other.key does not belong to the first certificate in");
        assertRefused(one.key(), one.file(), "one.key holds no certificate");
        assertRefused(one.file(), one.file(), "one.crt holds no private key");
        assertRefused(one.file(), directory.resolve("absent.key"), "absent.key does not exist");
        assertRefused(one.file(), write(key.replace("PRIVATE", "ENCRYPTED PRIVATE")), "openssl pkey");
        assertRefused(write(certificate.replaceFirst("\nMII", "\n")), one.key(), "is damaged");
        assertRefused(write(Files.readString(other.file()) + certificate), one.key(), "own certificate first");

        Path both = write(key + certificate);
        assertThat(Tls.fromPem(both, both).newHandler().engine().getEnabledProtocols())
                .containsExactly("TLSv1.3", "TLSv1.2");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(directory.resolve("edited.pem"), text);
    }

    private static void assertRefused(Path certificates, Path key, String message) {
        assertThatThrownBy(() -> Tls.fromPem(certificates, key))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
    }
}
