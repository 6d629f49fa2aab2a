package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;

/// How the launcher keeps its caches, with a script in place of the JVM.
@Timeout(30)
class LauncherTest {
    /// It prints the jar that it was given, and as a server waits for its input to end.
    private static final String JAVA =
            """
            #!/bin/sh
            while [ "$1" != -jar ]; do shift; done
            echo "$2"
            [ "$3" != serve ] || read -r _
            """;

    @TempDir Path home;

    @BeforeEach
    void install() throws IOException {
        Path java = Files.writeString(Files.createDirectory(home.resolve("bin")).resolve("java"), JAVA);
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(home.resolve("release"), "25");
        Files.writeString(home.resolve("weft.jar"), "first");
    }

    @Test
    void onlyTheIdleCachesOfOtherJarsAreRemoved() throws Exception {
        Process server = start("WEFT_JAVA_OPTIONS=-Xmx1g; . \"$0\"; launch serve");
        try {
            Path served = agedJarOf(server);
            Path idle = query("");
            query("WEFT_JAVA_OPTIONS=-Xmx2g;");
            assertThat(idle).exists();

            Files.writeString(home.resolve("weft.jar"), "second");
            query("");
            assertThat(idle).doesNotExist();
            assertThat(served).exists();
        } finally {
            server.destroy();
        }
    }

    @Test
    void aLockThatNamesTheLauncherItselfIsStale() throws Exception {
        assertThat(query("mkdir \"$caches\"; ln -s $$ \"$caches/lock\";")).exists();
    }

    private Path query(String preparation) throws Exception {
        Process process = start(preparation + " . \"$0\"; launch query");
        Path jar = agedJarOf(process);
        assertThat(process.waitFor()).isZero();
        return jar;
    }

    private Process start(String commands) throws IOException {
        Path script = Path.of(System.getProperty("weft.test.data")).resolveSibling("build/launch.sh");
        String settings = "set -eu; WEFT_CACHE=on jdk=$1 jar=$1/weft.jar caches=$1/cache; ";
        return new ProcessBuilder("sh", "-c", settings + commands, script.toString(), home.toString()).start();
    }

    private static Path agedJarOf(Process process) throws IOException {
        Path jar = Path.of(process.inputReader().readLine());
        Files.setLastModifiedTime(jar.getParent(), FileTime.fromMillis(0));
        return jar;
    }
}
