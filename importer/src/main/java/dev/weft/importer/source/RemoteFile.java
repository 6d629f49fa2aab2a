package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/// A file that is downloaded once, as it is read. Its beginning is kept while the header is looked for.
final class RemoteFile extends TextFile {
    /// Enough for the longest record.
    private static final int MOST_KEPT_BYTES = 40 << 20;

    private final Charset charset;
    private final int start;

    /// Both are null once this is closed, as a statement remembers its files for their names.
    private @Nullable Download download;

    /// Marked at its beginning.
    private @Nullable BufferedInputStream text;

    RemoteFile(String address, Download download, @Nullable String encoding) throws IOException {
        super(address);
        this.download = download;
        BufferedInputStream bytes = new BufferedInputStream(download);
        Packing packing = Packing.of(peek(bytes));
        if (packing != Packing.NONE) {
            bytes = new BufferedInputStream(packing.unpack(bytes));
        }
        charset = charsetOf(peek(bytes), encoding);
        if (!charset.equals(UTF_8)) {
            bytes = new BufferedInputStream(new Transcoder(bytes, charset));
        }
        start = markLength(peek(bytes));
        bytes.mark(MOST_KEPT_BYTES);
        text = bytes;
    }

    @Override
    public String location() {
        return address();
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public long sizeOnDisk() {
        return 0;
    }

    @Override
    public Charset charset() {
        return charset;
    }

    @Override
    public int start() {
        return start;
    }

    /// Only one input can be in use at a time.
    @Override
    public TextInput open() throws IOException {
        return new StreamInput(rewound(), false);
    }

    @Override
    public TextInput openToEnd() throws IOException {
        InputStream all = rewound();
        all.mark(0);
        return new StreamInput(all);
    }

    @Override
    public boolean isUnchanged() {
        return true;
    }

    @Override
    void release() {
        if (download != null) {
            download.close();
        }
        download = null;
        text = null;
    }

    private InputStream rewound() throws IOException {
        InputStream stream = requireNonNull(text);
        try {
            stream.reset();
        } catch (IOException e) {
            throw new IOException("its first %s MB have no header".formatted(MOST_KEPT_BYTES >> 20), e);
        }
        return stream;
    }

    private static byte[] peek(BufferedInputStream stream) throws IOException {
        stream.mark(HEAD_BYTES);
        byte[] head = headOf(new StreamInput(stream, false));
        stream.reset();
        return head;
    }
}
