package dev.weft.cypher.load;

import dev.weft.api.Status;

import org.jspecify.annotations.Nullable;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;

/// How far a statement has got with the file that it opened last. Any thread may ask, and none waits.
public final class Progress {
    private final LongAdder allRows;
    private volatile @Nullable FileLoad latest;

    /// @param allRows counts the rows of every file, for the database's total
    public Progress(LongAdder allRows) {
        this.allRows = allRows;
    }

    /// Null if no file has been opened.
    public Status.@Nullable ImportProgress read() {
        FileLoad load = latest;
        if (load == null) {
            return null;
        }
        long rows = load.rowsRead.get();
        OptionalLong all = load.file.rowCount();
        OptionalDouble ofBytes = load.text.fractionRead();
        Double fraction = null;
        if (all.isPresent()) {
            fraction = all.getAsLong() == 0 ? 1.0 : (double) rows / all.getAsLong();
        } else if (ofBytes.isPresent()) {
            fraction = ofBytes.getAsDouble();
        }
        return new Status.ImportProgress(load.text.address(), rows, fraction);
    }

    /// The statement has ended.
    public void clear() {
        latest = null;
    }

    void count(FileLoad load, int rows) {
        load.rowsRead.addAndGet(rows);
        allRows.add(rows);
    }

    void follow(FileLoad load) {
        latest = load;
    }
}
