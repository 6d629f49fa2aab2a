package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Slice;
import dev.weft.engine.log.Frame;
import dev.weft.engine.log.FrameKind;
import dev.weft.engine.log.FrameSink;
import dev.weft.engine.log.IndexFiles;
import dev.weft.engine.log.StreamReader;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.Version;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/// Copies an index's segments to its file, and back.
///
/// ```
/// a frame:    what made them: Lucene's version, the rule and its settings
/// the rest:   the name of one of Lucene's files | its next bytes
/// ```
final class SavedSegments {
    /// Less work than this, or than a tenth of the index, is simply done again after a restart.
    private static final int LEAST_WORK = 1000;

    private static final int DOCUMENTS_PER_WORK = 10;
    private static final int FRAME_BYTES = 1 << 18;

    /// The files of one commit, which stay readable whatever becomes of the index.
    static final class Pinned implements AutoCloseable {
        private final Map<String, IndexInput> byName = new TreeMap<>();

        @Override
        public void close() {
            IOUtils.closeWhileHandlingException(byName.values());
        }
    }

    private final Definition index;
    private final Supplier<@Nullable IndexFiles> files;

    /// `files` gives null for a graph that is in memory only.
    SavedSegments(Definition index, Supplier<@Nullable IndexFiles> files) {
        this.index = index;
        this.files = files;
    }

    /// Nothing may update the segments meanwhile.
    @Nullable Pinned pinIfWorthwhile(Segments segments) {
        long work = segments.work.get();
        if (files.get() == null || work < LEAST_WORK) {
            return null;
        }
        DirectoryReader reader = segments.acquire();
        try {
            if (work < reader.numDocs() / DOCUMENTS_PER_WORK) {
                return null;
            }
            segments.work.addAndGet(-work);
            Pinned pinned = new Pinned();
            for (String name : SegmentInfos.readLatestCommit(segments.directory).files(true)) {
                pinned.byName.put(name, segments.directory.openInput(name, IOContext.DEFAULT));
            }
            return pinned;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            Segments.release(reader);
        }
    }

    void save(Pinned pinned) {
        requireNonNull(files.get())
                .write(
                        index.id(),
                        sink -> {
                            Frame frame = new Frame();
                            frame.start(FrameKind.SEGMENTS).putName(origin());
                            frame.sendTo(sink);
                            pinned.byName.forEach((name, input) -> write(name, input, frame, sink));
                        });
    }

    /// The result is empty unless there is a sound file, that was made for the same rule.
    OffHeapDirectory load(MemoryAccountant memory, Cancellation cancellation) {
        OffHeapDirectory directory = new OffHeapDirectory(memory);
        IndexFiles known = files.get();
        boolean loaded = false;
        try {
            loaded = known != null && known.read(index.id(), frames -> read(frames, directory, cancellation));
            return directory;
        } finally {
            if (!loaded) {
                directory.close();
            }
        }
    }

    void delete() {
        IndexFiles known = files.get();
        if (known != null) {
            known.delete(index.id());
        }
    }

    private static void write(String name, IndexInput input, Frame frame, FrameSink sink) {
        try {
            while (input.getFilePointer() < input.length()) {
                int count = (int) Math.min(FRAME_BYTES, input.length() - input.getFilePointer());
                Packet out = frame.start(FrameKind.SEGMENTS);
                out.putName(name);
                out.putNumber(count);
                int at = out.advance(count);
                input.readBytes(out.bytes, at, count);
                frame.sendTo(sink);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private boolean read(StreamReader frames, OffHeapDirectory directory, Cancellation cancellation) {
        Frame frame = new Frame();
        if (!frames.next(frame) || !frame.payload().name().equals(origin())) {
            return false;
        }
        try {
            for (boolean more = frames.next(frame); more; ) {
                String name = frame.payload().name();
                try (IndexOutput output = directory.createOutput(name, IOContext.DEFAULT)) {
                    for (; more; more = frames.next(frame)) {
                        cancellation.check();
                        Packet in = frame.payload();
                        if (!in.name().equals(name)) {
                            break;
                        }

                        long slice = in.slice();
                        output.writeBytes(in.bytes, Slice.start(slice), Slice.length(slice));
                    }
                }
            }
            return true;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private String origin() {
        return "Lucene %s: %s %s".formatted(Version.LATEST, index.rule(), index.rule().settings());
    }
}
