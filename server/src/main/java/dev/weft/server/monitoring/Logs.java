package dev.weft.server.monitoring;

import org.jspecify.annotations.Nullable;

import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/// Sends every record, Weft's or a library's, to standard error as one line.
public final class Logs {
    /// The least that is logged. Libraries say less than Weft does: their details would quote statements and requests.
    public enum Threshold {
        OFF,
        ERROR,
        WARNING,
        INFO,
        DEBUG
    }

    /// A logger keeps its level only while it is held.
    private static @Nullable Logger weft;

    private Logs() {}

    /// To be called before anything logs. It loads nothing yet, since most commands never do.
    public static void install() {
        System.setProperty("java.util.logging.manager", Logs.class.getName() + "$Manager");
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) ->
                        System.getLogger(Logs.class.getName())
                                .log(
                                        System.Logger.Level.ERROR,
                                        "The thread " + thread.getName() + " failed.",
                                        failure));
    }

    public static void setThreshold(Threshold threshold) {
        Level own =
                switch (threshold) {
                    case OFF -> Level.OFF;
                    case ERROR -> Level.SEVERE;
                    case WARNING -> Level.WARNING;
                    case INFO -> Level.INFO;
                    case DEBUG -> Level.FINE;
                };
        weft = Logger.getLogger("dev.weft");
        weft.setLevel(own);
        Logger.getLogger("").setLevel(own.intValue() > Level.WARNING.intValue() ? own : Level.WARNING);
    }

    /// The JDK makes one, by its name.
    public static final class Manager extends LogManager {
        /// JLine would log a stack trace for a type of terminal that it does not know, and then do well without.
        private @Nullable Logger terminals;

        @Override
        public void readConfiguration() {
            var handler = new ConsoleHandler();
            handler.setLevel(Level.ALL);
            handler.setFormatter(new LogLine());
            Logger.getLogger("").addHandler(handler);
            setThreshold(Threshold.INFO);
            terminals = Logger.getLogger("org.jline");
            terminals.setLevel(Level.SEVERE);
        }

        /// The JDK calls this as the JVM begins to stop, and would silence a server that is still closing its files.
        @Override
        public void reset() {}
    }
}
