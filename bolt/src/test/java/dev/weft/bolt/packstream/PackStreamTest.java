package dev.weft.bolt.packstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.Point;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class PackStreamTest {
    private static final int[] EDGE_SIZES = {0, 1, 15, 16, 255, 256, 65_535, 65_536};
    // No clock changes: the local form of Bolt 4.4 cannot tell the two halves of a repeated hour apart.
    private static final List<String> STEADY_ZONES = List.of("UTC", "Etc/GMT-5", "+05:30", "-08:00", "Z");

    @ParameterizedTest
    @EnumSource
    void everyValueComesBackAsItWas(Dialect dialect) {
        var random = new SplittableRandom(dialect.name().length());
        for (int i = 0; i < 3000; i++) {
            Object value = randomValue(random, 3);
            assertThat(read(write(value, dialect), dialect)).isEqualTo(value);
        }
    }

    @Test
    void collectionsOfEveryWidthComeBack() {
        for (int size : EDGE_SIZES) {
            Map<String, Object> map =
                    IntStream.range(0, size).boxed().collect(Collectors.toMap(i -> "k" + i, _ -> true));
            for (Object value : List.of("x".repeat(size), new byte[size], Collections.nCopies(size, 7L), map)) {
                assertThat(read(write(value, Dialect.CURRENT), Dialect.CURRENT)).isEqualTo(value);
            }
        }
    }

    @Test
    void damagedBytesAreOnlyEverRefusedCleanly() {
        var random = new SplittableRandom(11);
        int refused = 0;
        for (int i = 0; i < 10_000; i++) {
            byte[] bytes = ByteBufUtil.decodeHexDump(write(randomValue(random, 2), Dialect.CURRENT));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                read(ByteBufUtil.hexDump(bytes, 0, bytes.length - random.nextInt(2)), Dialect.CURRENT);
            } catch (WeftException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 9900);
    }

    @ParameterizedTest
    @CsvSource({
        "-16, f0",
        "127, 7f",
        "-17, c8ef",
        "-128, c880",
        "128, c90080",
        "-129, c9ff7f",
        "32768, ca00008000",
        "2147483648, cb0000000080000000"
    })
    void integersTakeTheShortestForm(long value, String hex) {
        assertThat(write(value, Dialect.CURRENT)).isEqualTo(hex);
    }

    @Test
    void legacyDateTimesCountLocalSeconds() {
        var time = ZonedDateTime.parse("1970-01-01T01:00:05+01:00");
        assertThat(write(time, Dialect.LEGACY)).isEqualTo("b346" + "c90e15" + "00" + "c90e10");
        assertThat(write(time, Dialect.LEGACY_WITH_UTC)).isEqualTo("b349" + "05" + "00" + "c90e10");
    }

    @Test
    void theRepeatedHourSurvivesInUtc() {
        var later = ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Oslo]");
        assertThat(read(write(later, Dialect.CURRENT), Dialect.CURRENT)).isEqualTo(later);
    }

    @Test
    void legacyElementsHaveNoElementIds() {
        var first = new Node(1, "n1", List.of("A"), Map.of());
        var second = new Node(2, "n2", List.of(), Map.of());
        var link = new Relationship(5, "r5n2", "T", new NodeRef(2), new NodeRef(1), Map.of());
        assertThat(write(link, Dialect.LEGACY)).isEqualTo("b552" + "050201" + "8154" + "a0");
        assertThat(write(new GraphPath(List.of(first, second), List.of(link)), Dialect.LEGACY_WITH_UTC))
                .isEqualTo("b350" + "92" + "b34e01918141a0" + "b34e0290a0" + "91" + "b372058154a0" + "92ff01");
    }

    @ParameterizedTest
    @CsvSource({
        "c4, INVALID_REQUEST, not a marker",
        "d6ffffffff, INVALID_REQUEST, ends in the middle",
        "ce7fffffff00, INVALID_REQUEST, ends in the middle",
        "0101, INVALID_REQUEST, bytes follow",
        "a10101, INVALID_REQUEST, key is not a string",
        "82c328, INVALID_REQUEST, not UTF-8",
        "b144c0, INVALID_REQUEST, is not a Long",
        "b044, INVALID_REQUEST, has 0 fields",
        "b346000000, INVALID_REQUEST, another version",
        "b144cb7fffffffffffffff, ARGUMENT, not valid",
        "b3690000824e6f, ARGUMENT, time-zone",
        "b35801c10000000000000000c10000000000000000, ARGUMENT, system: 1",
        "b358c923c5c10000000000000000c10000000000000000, ARGUMENT, 2 coordinates",
        "b358c91c23c17ff8000000000000c10000000000000000, ARGUMENT, finite",
        "b44e0190a080, TYPE, element id",
        "b256cc01c8cc00, UNSUPPORTED, VECTOR"
    })
    void refusalsNameTheirCause(String hex, ErrorCode code, String words) {
        assertRefused(hex, code, words);
    }

    @Test
    void nestingIsLimited() {
        assertThat(read("91".repeat(PackStreamReader.MAX_DEPTH - 1) + "01", Dialect.CURRENT)).isInstanceOf(List.class);
        assertRefused("91".repeat(PackStreamReader.MAX_DEPTH) + "01", ErrorCode.ARGUMENT, "128 levels");
        assertRefused("b144".repeat(100_000), ErrorCode.ARGUMENT, "128 levels");
    }

    private static void assertRefused(String hex, ErrorCode code, String words) {
        assertThatThrownBy(() -> read(hex, Dialect.CURRENT))
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(WeftException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    private static String write(Object value, Dialect dialect) {
        ByteBuf buffer = Unpooled.buffer();
        new PackStreamWriter(buffer, dialect).writeValue(value);
        return ByteBufUtil.hexDump(buffer);
    }

    private static Object read(String hex, Dialect dialect) {
        ByteBuf message = Unpooled.wrappedBuffer(ByteBufUtil.decodeHexDump("b110" + hex));
        return PackStreamReader.readMessage(message, dialect).fields().getFirst();
    }

    static Object randomValue(SplittableRandom random, int depth) {
        LocalDate date = LocalDate.ofEpochDay(random.nextLong(-1_000_000, 1_000_000));
        LocalTime time = LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L));
        return switch (random.nextInt(depth == 0 ? 13 : 17)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 -> Double.longBitsToDouble(random.nextLong());
            case 4 -> randomText(random);
            case 5 -> date;
            case 6 -> time;
            case 7 -> time.atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-64_800, 64_801)));
            case 8 -> date.atTime(time);
            case 9 -> date.atTime(time).atZone(ZoneId.of(STEADY_ZONES.get(random.nextInt(STEADY_ZONES.size()))));
            case 10 ->
                    new CypherDuration(
                            random.nextInt(), random.nextInt(), random.nextLong(), random.nextInt(1_000_000_000));
            case 11 -> new Point(7203, random.nextDouble(), random.nextDouble(), Double.NaN);
            case 12 -> new Point(4979, random.nextDouble(), random.nextDouble(), random.nextDouble());
            case 13, 14 -> Stream.generate(() -> randomValue(random, depth - 1)).limit(random.nextInt(20)).toList();
            default -> {
                Map<String, Object> map = new HashMap<>();
                for (int i = random.nextInt(20); i > 0; i--) {
                    map.put(randomText(random), randomValue(random, depth - 1));
                }
                yield map;
            }
        };
    }

    private static String randomText(SplittableRandom random) {
        int[] alphabet = {0, 'a', 'Z', 0xE9, 0x20AC, 0xFFFD, 0x1F600};
        var text = new StringBuilder();
        random.ints(random.nextInt(20), 0, alphabet.length).forEach(i -> text.appendCodePoint(alphabet[i]));
        return text.toString();
    }
}
