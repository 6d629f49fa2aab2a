package dev.weft.server;

import dev.weft.server.output.Format;
import dev.weft.server.shell.Interpreter;

import picocli.CommandLine.Option;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The options that `query` and `shell` apply to every statement.
final class StatementOptions {
    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    private Format format = Format.TABLE;

    @Option(
            names = "--raw",
            description = "In CSV, put no apostrophe before text that a spreadsheet would run as a formula.")
    private boolean raw;

    @Option(
            names = "--param",
            paramLabel = "NAME=CYPHER",
            description = "A parameter, such as n=42 or \"tags=['a', 'b']\". Repeat it for more.")
    private List<String> expressions = new ArrayList<>();

    @Option(names = "--param-text", paramLabel = "NAME=TEXT", description = "A parameter that is text, taken as it is.")
    private Map<String, String> texts = new LinkedHashMap<>();

    Format format() {
        return format;
    }

    boolean isRaw() {
        return raw;
    }

    void setParameters(Interpreter interpreter) {
        texts.forEach(interpreter.parameters()::put);
        expressions.forEach(interpreter.parameters()::assign);
    }
}
