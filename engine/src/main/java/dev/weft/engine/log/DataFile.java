package dev.weft.engine.log;

import org.jspecify.annotations.Nullable;

/// The name of one of a database's files.
record DataFile(Kind kind, long number) {
    enum Kind {
        SNAPSHOT("snapshot-"),
        LOG("log-"),
        BULK("bulk-"),
        /// A snapshot that is still being written.
        PARTIAL("partial-"),
        /// See [IndexFiles].
        INDEX("index-"),
        PARTIAL_INDEX("indexing-");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }

        DataFile numbered(long number) {
            return new DataFile(this, number);
        }
    }

    private static final String SUFFIX = ".weft";
    private static final int DIGITS = 6;

    /// Null for a file that is not Weft's.
    static @Nullable DataFile parse(String name) {
        for (Kind kind : Kind.values()) {
            if (name.startsWith(kind.prefix) && name.endsWith(SUFFIX)) {
                try {
                    DataFile file =
                            kind.numbered(
                                    Long.parseLong(name, kind.prefix.length(), name.length() - SUFFIX.length(), 10));
                    return file.name().equals(name) ? file : null;
                } catch (NumberFormatException _) {
                    return null;
                }
            }
        }
        return null;
    }

    String name() {
        String digits = Long.toString(number);
        return kind.prefix + "0".repeat(Math.max(0, DIGITS - digits.length())) + digits + SUFFIX;
    }

    DataFile next() {
        return kind.numbered(number + 1);
    }
}
