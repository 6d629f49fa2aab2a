package dev.weft.bolt.packstream;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.MapTable;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import io.netty.buffer.ByteBuf;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/// Decodes one message. It trusts no size that the message declares: memory is taken only for bytes that are there.
public final class PackStreamReader {
    /// How deep lists, maps and structures may nest in a message.
    public static final int MAX_DEPTH = 128;

    /// Spare bytes after a message, which save copying it.
    public static final int PADDING = Column.TEXT_PADDING;

    // Roughly what values take on the heap: up to a hundred times their bytes on the wire.
    private static final int VALUE_BYTES = 24;
    private static final int OBJECT_BYTES = 32;
    private static final int REPORT_BYTES = 1 << 16;

    private static final int MAX_PRESIZE = 1024;

    /// A table costs more to set up than a few maps do.
    private static final int LEAST_TABLE_ROWS = 8;

    private final Cursor in;
    private final Dialect dialect;
    private final LongConsumer memory;
    private long unreportedBytes;
    private @Nullable TableReader tables;

    private PackStreamReader(Cursor in, Dialect dialect, LongConsumer memory) {
        this.memory = memory;
        this.in = in;
        this.dialect = dialect;
    }

    /// The tag of a message, without decoding its fields.
    public static int peekTag(ByteBuf message) {
        int start = message.readerIndex();
        if (message.readableBytes() < 2
                || (message.getUnsignedByte(start) & ~Marker.TINY_SIZE_MASK) != Marker.TINY_STRUCTURE) {
            throw malformed("it is not a structure");
        }
        return message.getUnsignedByte(start + 1);
    }

    /// Decodes the whole of a message from a trusted source.
    public static Structure readMessage(ByteBuf message, Dialect dialect) {
        return readMessage(message, dialect, _ -> {});
    }

    /// Decodes the whole message, which must be on the heap, and not change afterwards: values may point into it.
    ///
    /// @param memory is told, in steps, of the heap that the values are about to take, and may throw
    /// @throws WeftException with [ErrorCode#INVALID_REQUEST] for bytes that are not PackStream, and with another code
    ///   for a well-formed value that Weft refuses
    public static Structure readMessage(ByteBuf message, Dialect dialect, LongConsumer memory) {
        int tag = peekTag(message);
        Cursor in = new Cursor(message);
        int size = in.readByte() & Marker.TINY_SIZE_MASK;
        in.skip(1);
        var structure = new Structure(tag, new PackStreamReader(in, dialect, memory).readFields(size, 0));
        if (in.remaining() > 0) {
            throw malformed("bytes follow its last field");
        }
        return structure;
    }

    static WeftException malformed(String problem) {
        return new WeftException(ErrorCode.INVALID_REQUEST, "The message is malformed: " + problem + ".");
    }

    static void requireShallow(int depth) {
        if (depth > MAX_DEPTH) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "A parameter nests more than " + MAX_DEPTH + " levels deep. Flatten it, or send it as text.");
        }
    }

    @Nullable Object readValue(int marker, int depth) {
        requireShallow(depth);
        charge(VALUE_BYTES);
        if (Cursor.isInteger(marker)) {
            return in.readInteger(marker);
        }
        int size = in.readStringSize(marker);
        if (size != Cursor.OTHER_TYPE) {
            return readString(size);
        }
        size = in.readMapSize(marker);
        if (size != Cursor.OTHER_TYPE) {
            return readMap(size, depth);
        }
        size = in.readListSize(marker);
        return size != Cursor.OTHER_TYPE ? readList(size, depth) : readOtherValue(marker, depth);
    }

    void charge(long bytes) {
        unreportedBytes += bytes;
        if (unreportedBytes >= REPORT_BYTES) {
            memory.accept(unreportedBytes);
            unreportedBytes = 0;
        }
    }

    private @Nullable Object readOtherValue(int marker, int depth) {
        if ((marker & ~Marker.TINY_SIZE_MASK) == Marker.TINY_STRUCTURE) {
            return StructureReader.toValue(
                    new Structure(in.readByte(), readFields(marker & Marker.TINY_SIZE_MASK, depth)), dialect);
        }
        return switch (marker) {
            case Marker.NULL -> null;
            case Marker.FALSE -> false;
            case Marker.TRUE -> true;
            case Marker.FLOAT -> Double.longBitsToDouble(in.readSigned(Double.BYTES));
            case Marker.BYTES_8, Marker.BYTES_8 + 1, Marker.BYTES_8 + 2 ->
                    readBytes(in.readWideSize(marker, Marker.BYTES_8));
            default -> throw malformed("%02X is not a marker".formatted(marker));
        };
    }

    private byte[] readBytes(int size) {
        charge(size);
        int start = in.skip(size);
        return Arrays.copyOfRange(in.bytes, start, start + size);
    }

    private String readString(int size) {
        charge(OBJECT_BYTES + size);
        return in.string(in.skip(size), size);
    }

    private List<@Nullable Object> readFields(int size, int depth) {
        List<@Nullable Object> fields = newList(size);
        for (int i = 0; i < size; i++) {
            fields.add(readValue(in.readByte(), depth + 1));
        }
        return fields;
    }

    private List<@Nullable Object> readList(int size, int depth) {
        if (size < LEAST_TABLE_ROWS) {
            return readFields(size, depth);
        }
        requireShallow(depth + 1);
        List<@Nullable Object> list = newList(size);

        MapTable table = null;
        for (int i = 0; i < size; i++) {
            int marker = in.readByte();
            int entries = in.readMapSize(marker);
            if (entries == Cursor.OTHER_TYPE) {
                list.add(readValue(marker, depth + 1));
            } else if (table == null) {
                table = new MapTable();
                list.add(tables().readFirstRow(table, entries, size - i, depth + 1));
            } else {
                table = table.withRoomFor(entries);
                list.add(tables().readRow(table, entries, depth + 1));
            }
        }
        if (table != null) {
            table.seal();
        }
        return list;
    }

    private TableReader tables() {
        if (tables == null) {
            charge(in.bytes.length); // Their text keeps the message alive.
            tables = new TableReader(in, this);
        }
        return tables;
    }

    private List<@Nullable Object> newList(int size) {
        charge(OBJECT_BYTES);
        return new ArrayList<>(Math.min(size, MAX_PRESIZE));
    }

    private Map<String, @Nullable Object> readMap(int size, int depth) {
        charge(2 * OBJECT_BYTES);
        Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(Math.min(size, MAX_PRESIZE));
        for (int i = 0; i < size; i++) {
            charge(VALUE_BYTES);
            map.put(readString(in.readKeySize()), readValue(in.readByte(), depth + 1));
        }
        return map;
    }
}
