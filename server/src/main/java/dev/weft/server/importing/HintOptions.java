package dev.weft.server.importing;

import dev.weft.bulk.FileHints;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

import java.util.List;

/// The options that say how the files are written.
public final class HintOptions {
    /// One character, in any spelling that `neo4j-admin` takes.
    static final class OneCharacter implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            String character = FileHints.character(text);
            if (character.codePointCount(0, character.length()) != 1) {
                throw new TypeConversionException("'" + text + "' is not one character, such as ';', TAB or U+007C");
            }
            return character;
        }
    }

    private enum Mark {
        POINT,
        COMMA
    }

    private enum Order {
        DMY,
        MDY
    }

    private enum IdType {
        STRING,
        INTEGER,
        ACTUAL
    }

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            converter = OneCharacter.class,
            description = "Between fields. Default: found in each file.")
    private @Nullable String delimiter;

    @Option(
            names = "--quote",
            paramLabel = "CHAR",
            converter = OneCharacter.class,
            description = "Around fields. Default: \".")
    private @Nullable String quote;

    @Option(
            names = "--legacy-style-quoting",
            arity = "0..1",
            paramLabel = "BOOLEAN",
            description = "A backslash escapes a quote.")
    private boolean backslashes;

    @Option(
            names = {"--encoding", "--input-encoding"},
            paramLabel = "CHARSET",
            description = "Such as windows-1252. Default: UTF-8, or what a byte order mark says.")
    private @Nullable String encoding;

    @Option(
            names = "--header-line",
            paramLabel = "LINE",
            description = "Where the header is. Default: found in each file.")
    private long headerLine;

    @Option(names = "--null", paramLabel = "TEXT", description = "What stands for no value, such as NA.")
    private @Nullable String nullText;

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "The decimal mark, where the numbers don't show it.")
    private @Nullable Mark decimal;

    @Option(
            names = "--date-order",
            paramLabel = "dmy|mdy",
            description = "The day or the month first, where the dates don't show it.")
    private @Nullable Order dateOrder;

    @Option(
            names = "--years-from",
            paramLabel = "YEAR",
            description = "The first of the hundred years that a year of two digits lies in.")
    private @Nullable Integer firstYear;

    @Option(names = "--keep-case", description = "Don't turn a header in capitals into properties in lower case.")
    private boolean keepCase;

    @Option(
            names = "--trim-strings",
            arity = "0..1",
            paramLabel = "BOOLEAN",
            description = "Take the spaces off the ends of text.")
    private boolean trimStrings;

    @Option(
            names = "--ignore-extra-columns",
            arity = "0..1",
            paramLabel = "BOOLEAN",
            description = "Drop the fields past the header's.")
    private boolean ignoreExtraColumns;

    @Option(
            names = "--array-delimiter",
            paramLabel = "CHAR",
            converter = OneCharacter.class,
            description = "Between the elements of a list. Default: ;.")
    private String arrayDelimiter = ";";

    @Option(names = "--id-type", paramLabel = "string|integer", description = "Of :ID columns. Default: string.")
    private IdType idType = IdType.STRING;

    @Option(
            names = "--ignore-empty-strings",
            arity = "0..1",
            paramLabel = "BOOLEAN",
            description = "In Neo4j's files too, \"\" is no value.")
    private boolean ignoreEmptyStrings;

    /// What these options of `neo4j-admin` ask for always holds.
    @Option(
            names = {"--multiline-fields", "--auto-skip-subsequent-headers", "--normalize-types", "--strict"},
            arity = "0..1",
            hidden = true)
    boolean[] alwaysOn = {};

    /// Reads them from elsewhere than a command line.
    ///
    /// @throws IllegalArgumentException with a message for the user
    public static FileHints parse(List<String> arguments) {
        var options = new HintOptions();
        try {
            new CommandLine(options)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException wrong) {
            throw new IllegalArgumentException(wrong.getMessage(), wrong);
        }
        return options.hints();
    }

    FileHints hints() {
        return new FileHints(
                delimiter,
                quote,
                backslashes ? "\\" : null,
                encoding,
                nullText,
                headerLine,
                decimal == null ? null : decimal == Mark.COMMA,
                dateOrder == null ? null : dateOrder == Order.DMY,
                firstYear,
                arrayDelimiter,
                idType != IdType.STRING,
                keepCase,
                ignoreExtraColumns,
                ignoreEmptyStrings,
                trimStrings);
    }
}
