package dev.weft.engine.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.LocalDisk;
import dev.weft.engine.graph.CheckReport;
import dev.weft.engine.graph.Graph;
import dev.weft.engine.packet.Packet;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// The target of `build/fuzz Storage`. An input becomes a snapshot and a log whose checksums are right, so that the
/// decoders behind those are reached. They must hold a graph that is sound, or be refused as damaged.
///
/// ```
/// how many frames are the snapshot's | place | mask | for each frame: length (2 bytes), kind and payload
/// ```
///
/// The mask flips bits in the trailers of the log's sectors, in the byte at that place among them.
public final class StorageFuzzTest {
    private static final DataFile SNAPSHOT = DataFile.Kind.SNAPSHOT.numbered(1);
    private static final DataFile LOG = DataFile.Kind.LOG.numbered(1);
    private static final int TRAILER_BYTES = 8;
    private static final int PREFIX_BYTES = 3;

    @TempDir static Path scratch;

    public static void fuzzerInitialize(String[] arguments) {
        scratch = Path.of(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length < PREFIX_BYTES) {
            return;
        }
        try {
            var _ = check(input);
        } catch (WeftException refusal) {
            if (refusal.code() == ErrorCode.STORAGE_DAMAGED) {
                assertThat(refusal.getMessage()).contains(scratch.toString());
            } else if (refusal.code() != ErrorCode.MEMORY_LIMIT) {
                throw refusal;
            }
        }
    }

    /// Ever more of the stored fixture's frames, in a snapshot and in a log.
    public static List<byte[]> seeds() throws IOException {
        Path fixture = Path.of(System.getProperty("weft.test.data"), "storage", "version-1");
        var input = new ByteArrayOutputStream();
        input.write(new byte[PREFIX_BYTES]);
        List<byte[]> seeds = new ArrayList<>();
        Replay collector =
                new Replay() {
                    @Override
                    public void apply(Frame frame) {
                        append(frame.payload().bytes, Frame.HEADER_BYTES, frame.size() - Frame.HEADER_BYTES, input);
                        byte[] seed = input.toByteArray();
                        seed[0] = (byte) (seeds.size() % 2 == 0 ? seeds.size() / 2 : -1);
                        seeds.add(seed);
                    }

                    @Override
                    public void applyAll(StreamReader frames) {
                        for (Frame frame = new Frame(); frames.next(frame); ) {
                            apply(frame);
                        }
                    }
                };
        History.require(new LocalDisk(fixture)).replay(collector);
        return seeds;
    }

    @Test
    void seedsPass() throws IOException {
        List<byte[]> seeds = seeds();
        for (byte[] seed : seeds) {
            fuzzerTestOneInput(seed);
        }
        assertThat(check(seeds.getLast()).nodes()).isGreaterThan(200);
    }

    /// A frame here is its kind and then numbers. A small number is one byte, of twice its value.
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
        99                                                                         | a value makes no sense
        2 0 1 2000000000                                                           | a count exceeds
        2 0 0 0                                                                    | its contents are not of its length
        2 3 1 2 1 0                                                                | a set of labels is out of order
        2 4 1 0 1 0 1 9 0                                                          | a shape is impossible
        4 2000000000                                                               | it has too many rows
        4 1 1 0 2                                                                  | a run does not fit
        4 2 1 0 1                                                                  | a column lacks rows
        9 1 1 -1 1                                                                 | an id is negative
        4 1 1 0 1 0                                                                | a set of labels is unknown
        2 3 1 1 0; 8 1 1 0 1 1 2 1                                                 | a label has no name
        5 1 1 0 1 1 0 1 1 0 1 1 0 1 0                                              | a type has no name
        4 1 1 0 1 1 1 2 1 1 1 1 1 0 1                                              | a shape is unknown
        2 4 1 0 1 0 1 8 0; 4 1 1 0 1 1 1 2 1 1 1 1 1 0 1 1 1 1 1 1 1 1 1           | a buffer is too short
        2 4 1 0 1 0 8 1 0; 4 1 1 0 1 1 1 2 1 1 1 1 1 1 1 50                        | a property lies outside
        2 4 1 0 1 0 9 1 0; 4 1 1 0 1 1 1 2 1 1 1 1 1 10 1 5 -7 1 1 1 1 1 1 1 1     | a value does not fit its tag
        2 4 1 0 1 0 9 1 0; 6 1 1 0 1 2 1 2 1 1 1 1 1 10 1 5 -7 0 0 0 0 0 0 0 0 0   | keeps a large value that is not there
        4 1 1 0 1 1 1 1 1 1 1 1 1 9 1 -5 0 0 0 -9 0 10 0 0                         | a list of properties has a broken directory
        """)
    void aSenselessFrameIsRefusedInEitherFile(String frames, String problem) {
        var input = new ByteArrayOutputStream();
        input.writeBytes(new byte[PREFIX_BYTES]);
        for (String numbers : frames.split("; ", -1)) {
            long[] values = Stream.of(numbers.split(" ")).mapToLong(Long::parseLong).toArray();
            Packet frame = new Packet();
            frame.putRaw(new byte[] {(byte) values[0]}, 0, 1);
            Arrays.stream(values).skip(1).forEach(frame::putNumber);
            append(frame.bytes, 0, frame.position, input);
        }
        byte[] bytes = input.toByteArray();
        for (DataFile file : List.of(LOG, SNAPSHOT)) {
            bytes[0] = (byte) (file.equals(LOG) ? 0 : -1);
            assertThatThrownBy(() -> check(bytes))
                    .hasMessageContaining(file.name() + " is damaged at offset")
                    .hasMessageContaining(problem);
        }
    }

    private static void append(byte[] frame, int start, int length, ByteArrayOutputStream input) {
        input.writeBytes(ByteBuffer.allocate(Short.BYTES).putShort((short) length).array());
        input.write(frame, start, length);
    }

    private static CheckReport check(byte[] input) throws IOException {
        DataDirectory directory = new DataDirectory(new LocalDisk(scratch), 1);
        var snapshot = new ByteArrayOutputStream();
        var log = new ByteArrayOutputStream();
        snapshot.write(directory.header(SNAPSHOT).array());
        log.write(directory.header(LOG).array());
        FrameSink toSnapshot = (bytes, length) -> snapshot.write(bytes, 0, length);
        FrameSink toLog =
                (bytes, length) ->
                        log.writeBytes(
                                Sectors.pack(bytes, length, log.size() / Sectors.BYTES, Sectors.allocate(0)).array());
        Frame frame = new Frame();
        ByteBuffer rest = ByteBuffer.wrap(input).position(PREFIX_BYTES);
        for (int number = 0; rest.remaining() > Short.BYTES; number++) {
            int length = Math.clamp(rest.getShort(), 1, rest.remaining());
            Packet out = frame.start(FrameKind.END);
            out.position--; // The input has the kind.
            out.putRaw(input, rest.position(), length);
            rest.position(rest.position() + length);
            frame.sendTo(number < Byte.toUnsignedInt(input[0]) ? toSnapshot : toLog);
        }
        frame.start(FrameKind.END);
        frame.sendTo(toSnapshot);
        log.write(new byte[Sectors.BYTES]);
        Files.write(scratch.resolve(SNAPSHOT.name()), snapshot.toByteArray());
        Files.write(scratch.resolve(LOG.name()), flip(log.toByteArray(), Byte.toUnsignedInt(input[1]), input[2]));
        return Graph.check(directory.disk(), 64 << 20, 1);
    }

    private static byte[] flip(byte[] log, int place, byte mask) {
        int sector = 1 + place / TRAILER_BYTES;
        if (mask != 0 && sector < log.length / Sectors.BYTES) {
            log[sector * Sectors.BYTES + Sectors.PAYLOAD_BYTES + place % TRAILER_BYTES] ^= mask;
            Sectors.seal(ByteBuffer.wrap(log).order(ByteOrder.LITTLE_ENDIAN), sector * Sectors.BYTES, sector);
        }
        return log;
    }
}
