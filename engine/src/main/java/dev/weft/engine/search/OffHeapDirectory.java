package dev.weft.engine.search;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;

import org.apache.lucene.store.BaseDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.store.OutputStreamIndexOutput;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/// Lucene's files, in memory that counts against the limit.
final class OffHeapDirectory extends BaseDirectory {
    private static final int BUFFER_BYTES = 1 << 13;

    private final BlockPool pool;
    private final Map<String, OffHeapFile> files = new TreeMap<>();
    private final AtomicLong temporaryFiles = new AtomicLong();

    OffHeapDirectory(MemoryAccountant memory) {
        super(NoLockFactory.INSTANCE);
        this.pool = memory.pool(MemoryUse.INDEXES);
    }

    @Override
    public synchronized String[] listAll() {
        return files.keySet().toArray(String[]::new);
    }

    @Override
    public synchronized void deleteFile(String name) throws IOException {
        find(name).release();
        files.remove(name);
    }

    @Override
    public long fileLength(String name) throws IOException {
        return find(name).length();
    }

    @Override
    public synchronized IndexOutput createOutput(String name, IOContext context) throws IOException {
        OffHeapFile file = new OffHeapFile(pool);
        if (files.putIfAbsent(name, file) != null) {
            throw new FileAlreadyExistsException(name);
        }
        return new OutputStreamIndexOutput(name, name, file, BUFFER_BYTES);
    }

    @Override
    public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) throws IOException {
        return createOutput(getTempFileName(prefix, suffix, temporaryFiles.getAndIncrement()), context);
    }

    @Override
    public synchronized void rename(String source, String target) throws IOException {
        if (files.putIfAbsent(target, find(source)) != null) {
            throw new FileAlreadyExistsException(target);
        }
        files.remove(source);
    }

    @Override
    public synchronized IndexInput openInput(String name, IOContext context) throws IOException {
        OffHeapFile file = find(name);
        return new OffHeapInput(name, file.retain(), file);
    }

    @Override
    public void sync(Collection<String> names) {}

    @Override
    public void syncMetaData() {}

    @Override
    public Set<String> getPendingDeletions() {
        return Set.of();
    }

    /// Deletes every file. It can be used again.
    @Override
    public synchronized void close() {
        files.values().forEach(OffHeapFile::release);
        files.clear();
    }

    private synchronized OffHeapFile find(String name) throws NoSuchFileException {
        OffHeapFile file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }
}
