package dev.weft.server.shell;

import org.jline.reader.Buffer;
import org.jline.reader.Completer;
import org.jline.reader.History;
import org.jline.reader.impl.LineReaderImpl;

import java.io.IOException;

/// JLine's editor, set up for Cypher and made to take a long paste.
///
/// At each key JLine copies, parses and lays out all that has been typed, and some terminals send a paste as keys. So
/// text that has already arrived is taken in one step, and only the part around the cursor is laid out.
final class LineEditor extends LineReaderImpl {
    /// Longer input is not highlighted, and not shown whole.
    private static final int LONG = 20_000;

    private static final int CHARACTERS_PER_MILLI = 200;
    private static final int LONGEST_GAP_MILLIS = 50;
    private static final int DELETE = 0x7F;

    LineEditor(Screen screen, Completer completions, History history) throws IOException {
        super(screen.terminal, "weft");
        setParser(new InputParser());
        setCompleter(completions);
        setHighlighter(new Highlighting());
        setHistory(history);
        setVariable(SECONDARY_PROMPT_PATTERN, "%M%P > ");
        setVariable(HISTORY_SIZE, PrivateHistory.ENTRIES);
        setVariable(HISTORY_FILE_SIZE, Integer.MAX_VALUE / 2);
        setVariable(FEATURES_MAX_BUFFER_SIZE, LONG);
        setVariable(BLINK_MATCHING_PAREN, 0); // It would pause at each closing bracket.
        option(Option.DISABLE_EVENT_EXPANSION, true); // It would take ! and \ out of statements.
        option(Option.DISABLE_HIGHLIGHTER, !screen.isColored());
        option(Option.CASE_INSENSITIVE, true);
        option(Option.CASE_INSENSITIVE_SEARCH, true);
        option(Option.COMPLETE_MATCHER_TYPO, false);
        option(Option.HISTORY_REDUCE_BLANKS, false);
        option(Option.INSERT_TAB, true);
    }

    @Override
    protected boolean selfInsert() {
        super.selfInsert();
        var text = new StringBuilder();
        int next = nextKey();
        for (; next >= ' ' && next != DELETE; next = nextKey()) {
            text.appendCodePoint(readCharacter());
        }
        putString(text);
        skipRedisplay = next == '\r' || next == '\n';
        return true;
    }

    @Override
    protected boolean acceptLine() {
        if (buf.length() > LONG && nextKey() >= 0 && !lineHasSemicolon()) {
            buf.write('\n');
        } else {
            super.acceptLine();
        }
        skipRedisplay = state != State.DONE && nextKey() >= 0;
        return true;
    }

    @Override
    protected void redisplay(boolean flush) {
        if (skipRedisplay || buf.length() <= 2 * LONG) {
            super.redisplay(flush);
            return;
        }
        lock.lock();
        Buffer whole = buf.copy();
        try {
            int start = Math.max(0, whole.cursor() - LONG);
            buf.clear();
            buf.write(whole.substring(start, Math.min(whole.length(), start + 2 * LONG)));
            buf.cursor(whole.cursor() - start);
            super.redisplay(flush);
        } finally {
            buf.copyFrom(whole);
            lock.unlock();
        }
    }

    /// Negative unless it comes at once. The more a redraw costs, the longer a gap in a paste is worth waiting out.
    private int nextKey() {
        return peekCharacter(Math.clamp(buf.length() / CHARACTERS_PER_MILLI, 1, LONGEST_GAP_MILLIS));
    }

    private boolean lineHasSemicolon() {
        for (int at = buf.cursor() - 1; at >= 0 && buf.atChar(at) != '\n'; at--) {
            if (buf.atChar(at) == ';') {
                return true;
            }
        }
        return false;
    }
}
