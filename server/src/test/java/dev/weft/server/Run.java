package dev.weft.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.server.output.Tty;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/// What a command did, run in this process with no terminal.
record Run(int exit, String out, String messages) {
    static Run of(Map<String, String> variables, String input, String... arguments) {
        var out = new StringWriter();
        var messages = new StringWriter();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        int exit = Main.run(new Surroundings(in, out, new PrintWriter(messages, true), variables, Tty.NONE), arguments);
        return new Run(exit, out.toString(), messages.toString());
    }

    static Run piped(String input, String... arguments) {
        return of(Map.of(), input, arguments);
    }
}
