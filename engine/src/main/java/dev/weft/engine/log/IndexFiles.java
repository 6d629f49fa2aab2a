package dev.weft.engine.log;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;
import dev.weft.engine.packet.Malformed;

import java.io.IOException;
import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Predicate;

/// The saved segments of search indexes, a file for each. They only spare work at start-up, so a backup leaves them
/// out, and one that is missing or damaged does no harm.
public final class IndexFiles {
    private final DataDirectory directory;

    IndexFiles(DataDirectory directory) {
        this.directory = directory;
    }

    /// Replaces an index's file, all at once.
    public void write(long index, Consumer<FrameSink> contents) {
        directory.writeWhole(
                DataFile.Kind.PARTIAL_INDEX.numbered(index), DataFile.Kind.INDEX.numbered(index), contents);
    }

    /// Returns false if the file is missing or damaged, in which case `reader` may have had part of it.
    public boolean read(long index, Predicate<StreamReader> reader) {
        DataFile name = DataFile.Kind.INDEX.numbered(index);
        try (DiskFile file = directory.open(name, Disk.Access.READ_STREAM);
                StreamReader frames = new StreamReader(directory, name, file)) {
            return reader.test(frames);
        } catch (IOException | Malformed _) {
            return false;
        } catch (WeftException failure) {
            if (failure.code() == ErrorCode.STORAGE_DAMAGED || failure.code() == ErrorCode.CANNOT_OPEN) {
                return false;
            }
            throw failure;
        }
    }

    public void delete(long index) {
        directory.discard(DataFile.Kind.INDEX.numbered(index));
    }

    /// Deletes the files of all other indexes, which a crash has left behind.
    public void retain(Collection<Long> indexes) {
        try {
            for (DataFile file : DataDirectory.list(directory.disk())) {
                if (file.kind() == DataFile.Kind.INDEX && !indexes.contains(file.number())) {
                    directory.discard(file);
                }
            }
        } catch (IOException _) {
            // They cost only space, until the next start-up.
        }
    }
}
