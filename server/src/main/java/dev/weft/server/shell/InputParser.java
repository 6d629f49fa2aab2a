package dev.weft.server.shell;

import dev.weft.cypher.syntax.Lexeme;
import dev.weft.cypher.syntax.ScriptSplitter;

import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

import java.util.List;

/// Tells JLine whether Enter ends the input, and which word Tab is to complete.
final class InputParser implements Parser {
    /// @param word the part of it that is before the cursor
    private record Input(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }

    /// JLine asks about each of an input's first lines in turn, for their prompts. So the last answer is built upon.
    private ScriptSplitter splitter = new ScriptSplitter();

    private String splitSoFar = "";

    /// What people try first needs no colon.
    static String withColon(String input) {
        return input.matches("(?i)\\s*(help|exit|quit)[\\s;]*") ? ":" + input.strip() : input;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.COMPLETE) {
            return new Input(line, cursor, lastWord(line.substring(0, cursor)));
        }
        String missing = missing(withColon(line));
        if (!missing.isEmpty()) {
            throw new EOFError(-1, -1, "The statement goes on.", missing.equals(";") ? "" : missing);
        }
        return new Input(line, cursor, "");
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private String missing(String input) {
        if (!splitSoFar.endsWith("\n") || !input.startsWith(splitSoFar)) {
            splitter = new ScriptSplitter();
            splitSoFar = "";
        }
        splitter.add(input.substring(splitSoFar.length()));
        splitSoFar = input;
        return splitter.missing();
    }

    private static String lastWord(String text) {
        if (text.stripLeading().startsWith(":") && text.matches("\\s*:\\w*|\\s*:(source|format|rows) .*")) {
            return text.substring(text.lastIndexOf(' ') + 1);
        }
        List<Lexeme> tokens = Lexeme.scan(text);
        if (tokens.isEmpty() || tokens.getLast().end() < text.length()) {
            return "";
        }
        Lexeme last = tokens.getLast();
        return last.kind() != Lexeme.Kind.SYMBOL || last.is("$") ? last.text() : "";
    }
}
