package dev.weft.cypher.load;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/// How far a statement has got with the file that it opened last. Any thread may ask, and none waits.
public final class Progress {
    private volatile @Nullable CsvLoad latest;

    /// What SHOW TRANSACTIONS gives: null, or a map of `file`, `rows` and `fraction`.
    public @Nullable Map<String, @Nullable Object> show() {
        CsvLoad load = latest;
        if (load == null) {
            return null;
        }
        long rows = load.rowsRead.get();
        OptionalLong all = load.file.rowCount();
        OptionalDouble ofBytes = load.text.fractionRead();
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        shown.put("file", load.text.address());
        shown.put("rows", rows);
        if (all.isPresent()) {
            shown.put("fraction", all.getAsLong() == 0 ? 1.0 : (double) rows / all.getAsLong());
        } else {
            shown.put("fraction", ofBytes.isPresent() ? ofBytes.getAsDouble() : null);
        }
        return shown;
    }

    /// The statement has ended.
    public void clear() {
        latest = null;
    }

    void follow(CsvLoad load) {
        latest = load;
    }
}
