package dev.weft.cypher.load;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Variable;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.TextFile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The files that a statement has opened, by number. Any thread may use it.
///
/// An *origin* is a row's file and its position there, in one word:
///
/// ```
/// 63  62            43 42                          0
/// +---+---------------+----------------------------+
/// | 0 | file's number | position                   |
/// +---+---------------+----------------------------+
/// ```
final class LoadedFiles {
    /// The number of every file once the numbers have run out, and that of an origin that is not known.
    static final int UNKNOWN = 0;

    private static final int POSITION_BITS = 43;
    private static final int MOST_FILES = (1 << (Long.SIZE - 1 - POSITION_BITS)) - 1;

    private record Key(int originSlot, String address) {}

    private record Opened(TextFile file, FileFormat format) {}

    private final List<Opened> files = new ArrayList<>();
    private final Map<Key, Integer> numbers = new HashMap<>();
    private long downloads;

    static long origin(int file, long position) {
        return (long) file << POSITION_BITS | position;
    }

    static int fileOf(long origin) {
        return (int) (origin >>> POSITION_BITS);
    }

    /// A file that one LOAD CSV opens again and again keeps its number.
    synchronized int add(Variable origin, TextFile file, FileFormat format) {
        downloads += file.isRepeatable() ? 0 : 1;
        Key key = new Key(origin.slot(), file.address());
        if (!numbers.containsKey(key) && files.size() < MOST_FILES) {
            files.add(new Opened(file, format));
            numbers.put(key, files.size());
        }
        return numbers.getOrDefault(key, UNKNOWN);
    }

    synchronized long downloads() {
        return downloads;
    }

    /// The one file that a LOAD CSV has read, or [#UNKNOWN].
    synchronized int soleFileOf(Variable origin) {
        List<Key> keys = numbers.keySet().stream().filter(key -> key.originSlot() == origin.slot()).toList();
        return keys.size() == 1 ? requireNonNull(numbers.get(keys.getFirst())) : UNKNOWN;
    }

    /// In quotes.
    String name(int file) {
        return "'" + get(file).file().address() + "'";
    }

    /// Such as "line 7". Empty if that can't be told, as the file has changed or gone since it was read.
    Optional<String> lineOf(long origin) {
        Opened opened = get(fileOf(origin));
        long position = origin & ((1L << POSITION_BITS) - 1);
        if (opened.format() == FileFormat.PARQUET) {
            return Optional.of("row " + position);
        }
        return opened.file().isUnchanged() ? Optional.of("line " + opened.file().lineAt(position)) : Optional.empty();
    }

    private synchronized Opened get(int file) {
        return files.get(file - 1);
    }
}
