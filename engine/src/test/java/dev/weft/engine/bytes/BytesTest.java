package dev.weft.engine.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

import java.util.SplittableRandom;

final class BytesTest {
    /// The bytes around a text are junk, so a mask that is too wide shows, as does one that is too narrow.
    @Test
    void onlyAndAllTheBytesOfARangeCount() {
        SplittableRandom random = new SplittableRandom(1);
        for (int length = 0; length <= 70; length++) {
            byte[] a = new byte[3 + length + Bytes.PADDING];
            byte[] b = new byte[5 + length + Bytes.PADDING];
            random.nextBytes(a);
            random.nextBytes(b);
            System.arraycopy(a, 3, b, 5, length);
            assertThat(Bytes.equal(a, 3, b, 5, length)).isTrue();
            assertThat(Bytes.hash(a, 3, length)).isEqualTo(Bytes.hash(b, 5, length));
            for (int changed = 5; changed < 5 + length; changed++) {
                b[changed]++;
                assertThat(Bytes.equal(a, 3, b, 5, length)).isFalse();
                assertThat(Bytes.hash(a, 3, length)).isNotEqualTo(Bytes.hash(b, 5, length));
                b[changed]--;
            }
        }
    }
}
