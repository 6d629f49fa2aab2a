package dev.weft.server.options;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/// Reads the values of options.
public final class Converters {
    private Converters() {}

    /// An empty path, which is what a script's unset variable gives, would mean the current directory.
    public static Path path(String text) {
        if (text.isEmpty()) {
            throw new TypeConversionException("it is empty. For the current directory, write a dot");
        }
        return Path.of(text);
    }

    /// Bytes, with a binary unit: `512m`, `8GB`. Without one, a small number was not meant as bytes.
    public static final class Size implements ITypeConverter<Long> {
        private static final String UNITS = "kmgt";
        private static final long LEAST_WITHOUT_UNIT = 1 << 20;

        @Override
        public Long convert(String text) {
            String size = text.toLowerCase(Locale.ROOT).replaceFirst("(?<=[kmgt])i?b?$", "");
            int unit = size.isEmpty() ? 0 : UNITS.indexOf(size.charAt(size.length() - 1)) + 1;
            int shift = 10 * unit;
            String digits = unit == 0 ? size : size.substring(0, size.length() - 1);
            String problem = "'" + text + "' is not a size such as 512m or 8g";
            if (!digits.matches("\\d+(\\.\\d+)?")) {
                throw new TypeConversionException(problem);
            }
            String bytes = new BigDecimal(digits).multiply(BigDecimal.TWO.pow(shift)).toBigInteger().toString();
            return number(bytes, unit == 0 ? LEAST_WITHOUT_UNIT : 1, Long.MAX_VALUE, problem);
        }
    }

    /// A number and its unit: `200ms`, `5s`, `2m`.
    public static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            String problem = "'" + text + "' is not a time such as 200ms, 5s or 2m";
            String unit = text.replaceFirst("^\\d+", "");
            long count = number(text.substring(0, text.length() - unit.length()), 0, Integer.MAX_VALUE, problem);
            return switch (unit) {
                case "ms" -> Duration.ofMillis(count);
                case "s" -> Duration.ofSeconds(count);
                case "m" -> Duration.ofMinutes(count);
                default -> throw new TypeConversionException(problem);
            };
        }
    }

    public static final class Threads implements ITypeConverter<Integer> {
        private static final int MAX = 1024;

        @Override
        public Integer convert(String text) {
            return (int) number(text, 1, MAX, "'" + text + "' is not a number from 1 to " + MAX);
        }
    }

    public static final class Address implements ITypeConverter<InetSocketAddress> {
        @Override
        public InetSocketAddress convert(String text) {
            String problem = "'" + text + "' is not an address such as 127.0.0.1:7687 or [::1]:7687";
            int colon = text.lastIndexOf(':');
            if (colon <= 0) {
                throw new TypeConversionException(problem);
            }
            int port = (int) number(text.substring(colon + 1), 0, 0xFFFF, problem);
            return new InetSocketAddress(text.substring(0, colon), port);
        }
    }

    /// As it stands in a URL.
    public static final class Host implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (!text.matches("[\\p{Alnum}.-]+|\\[[\\p{XDigit}:.]+]")) {
                throw new TypeConversionException(
                        "give a host alone, such as data.example.org or [::1], with no scheme, port or path");
            }
            return text;
        }
    }

    public static final class Directory implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            Path path = Path.of(text);
            if (!Files.isDirectory(path)) {
                throw new TypeConversionException("'" + text + "' is not a directory");
            }
            return path;
        }
    }

    private static long number(String digits, long least, long greatest, String problem) {
        long value;
        try {
            value = Long.parseLong(digits);
        } catch (NumberFormatException _) {
            throw new TypeConversionException(problem);
        }
        if (value < least || value > greatest) {
            throw new TypeConversionException(problem);
        }
        return value;
    }
}
