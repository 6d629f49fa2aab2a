package dev.weft.importer.rows;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/// An open file of rows. Any number of threads may share it, each with a [RowScanner] of its own.
public interface RowFile extends AutoCloseable {
    /// The field of a name that the file lacks, which reads as null.
    int ABSENT = Integer.MAX_VALUE;

    /// Whether several threads would read it faster than one.
    boolean isLarge();

    /// False once the last chunk has been read.
    boolean hasMore();

    /// Sets the next chunk aside. The caller must [RowScanner#read] it at once, as the later ones may wait for that.
    long reserve();

    /// The field that holds one of the columns that the file was opened for, or [#ABSENT].
    int columnOf(String name);

    /// The field of every named column, in order; none if the file does not list them ahead of its rows. Fails if two
    /// columns share a name.
    Map<String, Integer> columns();

    RowScanner newScanner();

    /// How many rows it has, if that is known before they are read.
    default OptionalLong rowCount() {
        return OptionalLong.empty();
    }

    /// What there is to tell so far. The list is complete once the scanners have stopped.
    List<Notice> notices();

    @Override
    void close();
}
