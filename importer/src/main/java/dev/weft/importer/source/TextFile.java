package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;

import org.jspecify.annotations.Nullable;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.util.Objects;
import java.util.OptionalDouble;

/// A file, on disk or on the web, to be read as UTF-8.
///
/// A *position* stands for a line of it. In a file that [#isRepeatable] that is an offset, which costs nothing until a
/// message needs the line. In any other it is the line itself, which the reader has to count.
public abstract sealed class TextFile implements AutoCloseable permits DiskFile, RemoteFile {
    static final int HEAD_BYTES = 8;
    private static final int[] UTF_8_MARK = {0xEF, 0xBB, 0xBF};

    private final String address;
    private @Nullable Holding holding;

    TextFile(String address) {
        this.address = address;
    }

    /// Whether a byte ends a line. Of CRLF, the first does.
    public static boolean endsLine(byte previous, byte current) {
        return current == '\r' || (current == '\n' && previous != '\r');
    }

    /// What the query called the file, less any credentials.
    public String address() {
        return address;
    }

    /// Its absolute path, or its URL.
    public abstract String location();

    /// Whether all of it can be read more than once.
    public abstract boolean isRepeatable();

    /// 0 if it is not on disk.
    public abstract long sizeOnDisk();

    public abstract Charset charset();

    /// The offset of the first character after any byte order mark.
    public abstract int start();

    /// Opens it for a look at its beginning, or at any part if it [#isRepeatable].
    public abstract TextInput open() throws IOException;

    /// Opens it to be read through, which may be possible only once.
    public abstract TextInput openToEnd() throws IOException;

    /// How much of it [#openToEnd] has read, from 0 to 1, if that is known. Any thread may ask.
    public OptionalDouble fractionRead() {
        return OptionalDouble.empty();
    }

    /// From now on, [#charge] counts against `memory`.
    public synchronized void chargeTo(WorkingMemory memory) {
        holding = new Holding(memory);
    }

    /// Counts heap that a reader is about to take, and whose size the file dictates, until the file is closed.
    public synchronized void charge(long bytes) {
        if (holding != null) {
            holding.addValueBytes(bytes);
        }
    }

    /// Its address and line still serve for messages afterwards.
    @Override
    public final void close() {
        synchronized (this) {
            if (holding != null) {
                holding.dropValues();
            }
            holding = null;
        }
        release();
    }

    /// Lets go of whatever it holds open, or in memory.
    abstract void release();

    /// The line that an editor shows for a position. This may read the file up to there, so it is for messages only.
    public long lineAt(long position) {
        return isRepeatable() ? countLinesTo(position) : position;
    }

    /// Whether [#lineAt] still holds for what was read.
    public abstract boolean isUnchanged();

    /// The line of an offset that [#open] can reach.
    public long countLinesTo(long offset) {
        try (LineCounter counter = new LineCounter(this)) {
            return counter.lineAt(offset);
        }
    }

    /// A sheet's text has commas, double quotes and decimal points, whoever saved it. A line break within a cell starts
    /// no line of it.
    public boolean isSheet() {
        return false;
    }

    /// Like [#open], but another thread may [#close] the file meanwhile, or have done so.
    TextInput openToCount() throws IOException {
        return open();
    }

    public WeftException malformed(long position, String problem) {
        return new WeftException(
                ErrorCode.EXTERNAL_RESOURCE, "'%s', line %s: %s".formatted(address, lineAt(position), problem));
    }

    /// The problem with bytes that are not of its encoding.
    public String badEncoding() {
        return "the text is not valid %s. Name the file's encoding after AS row, as in ENCODING 'windows-1252', or to weft import with --encoding."
                .formatted(charset().name());
    }

    public WeftException unreadable(String reason) {
        return unreadable(address, reason, null);
    }

    public WeftException unreadable(IOException cause) {
        return unreadable(address, cause);
    }

    static WeftException unreadable(String address, IOException cause) {
        if (cause instanceof ClosedChannelException) {
            return interrupted(address); // An interrupt closes the channel, for the threads that share it too.
        }
        String reason =
                switch (cause) {
                    case EOFException _ -> "the compressed data stops short. Copy the file again.";
                    case AccessDeniedException _ -> "Weft's process has no permission to read it.";
                    default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString()) + ".";
                };
        return unreadable(address, reason, cause);
    }

    static WeftException unreadable(String address, String reason, @Nullable Exception cause) {
        return new WeftException(ErrorCode.EXTERNAL_RESOURCE, "Cannot load '" + address + "': " + reason, null, cause);
    }

    static WeftException interrupted(String address) {
        return new WeftException(
                ErrorCode.TERMINATED,
                "The statement was stopped, as its thread was interrupted while it read '" + address + "'.");
    }

    static boolean startsWith(byte[] head, int... signature) {
        int same = 0;
        while (same < signature.length && head[same] == (byte) signature[same]) {
            same++;
        }
        return same == signature.length;
    }

    static byte[] headOf(TextInput input) throws IOException {
        try (input) {
            byte[] head = new byte[HEAD_BYTES];
            input.read(0, ByteBuffer.wrap(head));
            return head;
        }
    }

    /// The length of the byte order mark that UTF-8 begins with, or 0.
    static int markLength(byte[] head) {
        return startsWith(head, UTF_8_MARK) ? UTF_8_MARK.length : 0;
    }

    static Charset charsetOf(byte[] head, @Nullable String encoding) {
        if (encoding == null) {
            return startsWith(head, 0xFF, 0xFE) || startsWith(head, 0xFE, 0xFF) ? UTF_16 : UTF_8;
        }
        Charset named = Charset.forName(encoding, null);
        if (named == null) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "Unknown ENCODING '" + encoding + "'. Use a name such as 'UTF-8', 'UTF-16LE' or 'windows-1252'.");
        }
        return startsWith(head, UTF_8_MARK) ? UTF_8 : named;
    }
}
