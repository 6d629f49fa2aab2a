package dev.weft.server.monitoring;

import dev.weft.server.output.TerminalText;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;

/// A record as its time, level, logger and message. Line breaks are spelled out, a stack trace's too, so no text that a
/// message quotes can pass for another record.
final class LogLine extends Formatter {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Override
    public String format(LogRecord record) {
        var text = new StringWriter().append(formatMessage(record));
        Throwable cause = record.getThrown();
        if (cause != null) {
            cause.printStackTrace(new PrintWriter(text.append(' ')));
        }
        return String.join(
                        " ",
                        TIME.format(record.getInstant()),
                        nameOf(record.getLevel()),
                        record.getLoggerName(),
                        TerminalText.oneLine(text.toString().strip()))
                + "\n";
    }

    private static String nameOf(Level level) {
        if (level.equals(Level.SEVERE)) {
            return "ERROR";
        }
        return level.intValue() < Level.INFO.intValue() ? "DEBUG" : level.getName();
    }
}
