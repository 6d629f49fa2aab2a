package dev.weft.server.options;

import dev.weft.engine.file.Reasons;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/// A file of Cypher.
public final class ScriptFile {
    private ScriptFile() {}

    /// A byte order mark stays, as it is a space to the lexer.
    public static String read(Path script) throws IOException {
        try {
            return Files.readString(script);
        } catch (IOException e) {
            String reason =
                    switch (e) {
                        case NoSuchFileException _ -> "there is no such file";
                        case CharacterCodingException _ -> "it is not UTF-8";
                        default -> Reasons.of(e);
                    };
            throw new IOException("Cannot read the script " + script + ": " + reason + ".", e);
        }
    }

    /// For a script that an option names.
    public static String read(Path script, CommandLine command) {
        try {
            return read(script);
        } catch (IOException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }
}
