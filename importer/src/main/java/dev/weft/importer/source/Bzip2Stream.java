package dev.weft.importer.source;

import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/// Unpacks bzip2. It is a class of its own, so that the JVM loads the library only for a file of this kind.
final class Bzip2Stream {
    private Bzip2Stream() {}

    /// It reads on through streams that follow one another, as parallel compressors write them.
    static InputStream of(InputStream packed) throws IOException {
        return new BZip2CompressorInputStream(new BufferedInputStream(packed), true);
    }
}
