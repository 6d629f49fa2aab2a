package dev.weft.importer.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.engine.bytes.Bytes;

import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;

final class SnappyTest {
    private final SplittableRandom random = new SplittableRandom(1);

    /// The elements are made at random, and followed a byte at a time for the expected result.
    @Test
    void unpacksEveryKindOfElement() throws IOException {
        for (int round = 0; round < 200; round++) {
            var elements = new ByteArrayOutputStream();
            byte[] expected = new byte[1 << 14];
            int size = 0;
            while (size < 8000) {
                int kind = size == 0 ? 0 : random.nextInt(4);
                int length =
                        kind == 1 ? random.nextInt(4, 12) : 1 + random.nextInt(1 << random.nextInt(kind == 0 ? 10 : 7));
                int distance = 1 + random.nextInt(Math.clamp(size, 1, (2 << random.nextInt(11)) - 1));
                switch (kind) {
                    case 0 -> {
                        int lengthBytes = length <= 60 ? 0 : random.nextInt(length <= 256 ? 1 : 2, 5);
                        write(
                                elements,
                                (lengthBytes == 0 ? length - 1 : 59 + lengthBytes) << 2,
                                length - 1,
                                lengthBytes);
                    }
                    case 1 -> write(elements, (distance >> 8 << 5) | ((length - 4) << 2) | 1, distance, 1);
                    default -> write(elements, ((length - 1) << 2) | kind, distance, kind == 2 ? 2 : 4);
                }
                for (int end = size + length; size < end; size++) {
                    expected[size] = kind == 0 ? (byte) random.nextInt() : expected[size - distance];
                    elements.write(expected, size, kind == 0 ? 1 : 0);
                }
            }
            assertThat(unpack(elements.toByteArray(), size)).isEqualTo(Arrays.copyOf(expected, size));
        }
    }

    @Test
    void refusesElementsThatDoNotMakeThePage() {
        assertThatThrownBy(() -> unpack(new byte[] {0, 'a'}, 2)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> unpack(new byte[] {4, 'a'}, 2)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> unpack(new byte[] {0, 'a', 1, 0}, 5)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> unpack(new byte[] {0, 'a', 1, 2}, 5)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static void write(ByteArrayOutputStream out, int tag, int number, int bytes) {
        out.write(tag);
        for (int i = 0; i < bytes; i++) {
            out.write(number >> (Byte.SIZE * i));
        }
    }

    private static byte[] unpack(byte[] elements, int size) throws IOException {
        byte[] packed = new byte[2 + elements.length + Bytes.PADDING];
        packed[0] = (byte) (size | 0x80);
        packed[1] = (byte) (size >> 7);
        System.arraycopy(elements, 0, packed, 2, elements.length);
        byte[] out = new byte[size + Bytes.PADDING];
        Snappy.unpack(packed, 0, 2 + elements.length, out, size);
        return Arrays.copyOf(out, size);
    }
}
