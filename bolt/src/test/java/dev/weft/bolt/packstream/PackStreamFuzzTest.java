package dev.weft.bolt.packstream;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;

import org.junit.jupiter.api.Test;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/// The target of `build/fuzz PackStream`. An input is a message, read in each dialect. Decoding it may take memory only
/// in proportion to its size, and what it holds must survive being written and read again.
public final class PackStreamFuzzTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long FIXED_BYTES = 2 << 20;
    private static final long BYTES_PER_BYTE = 1000;

    public static void fuzzerTestOneInput(byte[] input) {
        for (Dialect dialect : Dialect.values()) {
            // Twice, because the JVM now and then loads classes on the way.
            long first = allocatedToRead(input, dialect);
            assertThat(Math.min(first, allocatedToRead(input, dialect)))
                    .isLessThan(FIXED_BYTES + BYTES_PER_BYTE * input.length);
            Structure message = read(input, dialect);
            if (message != null) {
                byte[] written = write(message, dialect);
                Structure again = read(written, dialect);
                assertThat(again).isNotNull();
                assertThat(comparable(again.fields())).isEqualTo(comparable(message.fields()));
            }
        }
    }

    public static List<byte[]> seeds() {
        var random = new SplittableRandom(1);
        List<byte[]> seeds = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            // Eight maps in a list are read as a table.
            List<Object> rows =
                    Stream.<Object>generate(() -> Map.of("k", List.of(1L), "j" + random.nextInt(2), "text"))
                            .limit(i % 10)
                            .toList();
            var message =
                    new Structure(0x10, List.of(rows, Stream.of(PackStreamTest.randomValue(random, i % 2)).toList()));
            seeds.add(write(message, i % 3 == 0 ? Dialect.LEGACY : Dialect.CURRENT));
        }
        return seeds;
    }

    @Test
    void seedsPass() {
        seeds().forEach(PackStreamFuzzTest::fuzzerTestOneInput);
    }

    private static long allocatedToRead(byte[] message, Dialect dialect) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        read(message, dialect);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /// Null if it is refused.
    private static Structure read(byte[] message, Dialect dialect) {
        try {
            return PackStreamReader.readMessage(Unpooled.wrappedBuffer(message), dialect);
        } catch (WeftException refusal) {
            assertThat(refusal.code()).isNotEqualTo(ErrorCode.INTERNAL);
            return null;
        }
    }

    private static byte[] write(Structure message, Dialect dialect) {
        ByteBuf out = Unpooled.buffer();
        var writer = new PackStreamWriter(out, dialect);
        writer.beginStructure(message.tag(), message.fields().size());
        message.fields().forEach(writer::writeValue);
        return ByteBufUtil.getBytes(out);
    }

    /// The value in plain collections, with arrays that equal by their contents.
    private static Object comparable(Object value) {
        return switch (value) {
            case byte[] bytes -> Unpooled.wrappedBuffer(bytes);
            case List<?> list -> list.stream().map(PackStreamFuzzTest::comparable).toList();
            case Map<?, ?> map -> {
                Map<Object, Object> copy = new HashMap<>();
                map.forEach((key, entry) -> copy.put(key, comparable(entry)));
                yield copy;
            }
            case null, default -> value;
        };
    }
}
