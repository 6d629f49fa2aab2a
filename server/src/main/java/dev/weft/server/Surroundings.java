package dev.weft.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.server.output.GuardedOutput;
import dev.weft.server.output.Tty;
import dev.weft.server.shell.PasswordPrompt;

import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;

/// What a command gets from its process.
///
/// @param out for results
/// @param messages for everything else
/// @param variables of the environment
record Surroundings(InputStream in, Writer out, PrintWriter messages, Map<String, String> variables, Tty tty) {
    static Surroundings ofProcess() {
        var tty = new Tty.OfProcess();
        // Not System.out, which would hide a closed pipe and go on computing rows for it.
        var out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
        var messages = new PrintWriter(System.err, true, UTF_8);
        return new Surroundings(System.in, new GuardedOutput(out, tty::isOutput), messages, System.getenv(), tty);
    }

    /// Null if there is nobody to ask.
    @Nullable String askPassword(String question) {
        if (!tty.isInput()) {
            return null;
        }
        try (Terminal terminal = tty.open()) {
            return PasswordPrompt.ask(terminal, question);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
