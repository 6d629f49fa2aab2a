package dev.weft.server.options;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/// A file of Cypher that an option names.
public final class ScriptFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private ScriptFile() {}

    public static String read(Path script, CommandLine command) {
        try {
            String text = Files.readString(script);
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (IOException e) {
            String reason =
                    switch (e) {
                        case NoSuchFileException _ -> "there is no such file";
                        case CharacterCodingException _ -> "it is not UTF-8";
                        default -> e.toString();
                    };
            throw new ParameterException(command, "Cannot read the script " + script + ": " + reason + ".", e);
        }
    }
}
