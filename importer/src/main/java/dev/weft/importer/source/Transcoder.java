package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.importer.rows.RefilledStream;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/// Turns a stream in another charset into UTF-8.
///
/// Where the input is not valid, the output ends with a byte that is not valid UTF-8. The reader's own validation then
/// finds the exact line, which an exception from a buffered decoder would not tell.
final class Transcoder extends RefilledStream {
    private static final int CHARACTERS = 4096;
    private static final int MOST_BYTES_PER_CHARACTER = 3;
    private static final byte INVALID = (byte) 0xFF;

    private final ReadableByteChannel source;
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final ByteBuffer undecoded = ByteBuffer.allocate(CHARACTERS);
    private final CharBuffer characters = CharBuffer.allocate(CHARACTERS);
    private final ByteBuffer utf8 = ByteBuffer.allocate(CHARACTERS * MOST_BYTES_PER_CHARACTER + 1);
    private boolean ended;

    Transcoder(InputStream source, Charset charset) {
        this.source = Channels.newChannel(source);
        decoder = charset.newDecoder();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    @Override
    protected @Nullable ByteBuffer next() throws IOException {
        if (ended) {
            return null;
        }
        boolean last = source.read(undecoded) < 0;
        CoderResult decoded = decoder.decode(undecoded.flip(), characters, last);
        ended = last && decoded.isUnderflow();
        if (ended) {
            decoder.flush(characters);
        }
        CoderResult encoded = encoder.encode(characters.flip(), utf8.clear(), ended);
        if (decoded.isError() || encoded.isError()) {
            utf8.put(INVALID);
            ended = true;
        }
        undecoded.compact();
        characters.compact();
        return utf8.flip();
    }
}
