package dev.weft.engine.file;

import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/// One directory of files.
public interface Disk {
    /// What the positions, the lengths and the buffers' addresses of a stream are multiples of.
    int BLOCK_BYTES = 4096;

    enum Access {
        READ,
        UPDATE,
        /// Makes the file, in place of any of its name. No other user of the machine may read it.
        CREATE,
        /// For a large file that is read once. It works in whole blocks, and may bypass the page cache.
        READ_STREAM,
        /// Like [#CREATE], for a large file that is written once, in whole blocks.
        CREATE_STREAM
    }

    DiskFile open(String name, Access access) throws IOException;

    List<String> list() throws IOException;

    /// Atomic.
    void rename(String from, String to) throws IOException;

    /// Does nothing if there is no such file.
    void delete(String name) throws IOException;

    /// Makes the directory's entries durable.
    void sync() throws IOException;

    /// Keeps everyone else out until the result is closed or the process ends. Null if someone else got there first.
    @Nullable Closeable tryLock() throws IOException;

    /// How a message names a file, or with the empty name the directory.
    String describe(String name);
}
