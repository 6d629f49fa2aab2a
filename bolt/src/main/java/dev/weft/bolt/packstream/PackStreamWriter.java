package dev.weft.bolt.packstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.api.Relationship;
import dev.weft.api.wire.RowSink;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// Appends values to a buffer, each in its shortest form.
public final class PackStreamWriter implements RowSink {
    /// The JDK encodes many characters at a time, which soon repays the array that it needs.
    private static final int LONGEST_ENCODED_IN_PLACE = 32;

    private final ByteBuf out;
    private final StructureWriter structures;

    public PackStreamWriter(ByteBuf out, Dialect dialect) {
        this.out = out;
        this.structures = new StructureWriter(this, dialect);
    }

    public void writeValue(@Nullable Object value) {
        switch (value) {
            case null -> out.writeByte(Marker.NULL);
            case Long integer -> writeInteger(integer);
            case String text -> writeString(text);
            case Double number -> writeFloat(number);
            case Boolean truth -> out.writeByte(truth ? Marker.TRUE : Marker.FALSE);
            case List<?> list -> writeList(list);
            case Map<?, ?> map -> writeMap(map);
            case byte[] bytes -> {
                writeWideSize(Marker.BYTES_8, bytes.length);
                out.writeBytes(bytes);
            }
            default -> structures.write(value);
        }
    }

    @Override
    public void value(@Nullable Object value) {
        writeValue(value);
    }

    @Override
    public void cell(Column column, int row) {
        long word = column.words()[row];
        switch (column.isNull(row) ? ColumnKind.NULL : column.kind()) {
            case INTEGER -> writeInteger(word);
            case FLOAT -> writeFloat(Double.longBitsToDouble(word));
            case TEXT -> {
                writeSize(Marker.TINY_STRING, Marker.STRING_8, Slice.length(word));
                out.writeBytes(column.bytes(), Slice.start(word), Slice.length(word));
            }
            default -> writeValue(column.get(row));
        }
    }

    @Override
    public void node(NodeRef node, List<String> labels, List<String> keys, List<Column> values) {
        structures.writeNode(node.id(), node.elementId(), labels, () -> writeProperties(keys, values));
    }

    @Override
    public void relationship(RelationshipRef relationship, String type, List<String> keys, List<Column> values) {
        structures.writeRelationship(
                new Relationship(
                        relationship.id(),
                        relationship.elementId(),
                        type,
                        new NodeRef(relationship.start()),
                        new NodeRef(relationship.end()),
                        Map.of()),
                () -> writeProperties(keys, values));
    }

    /// To be followed by that many values.
    public void beginStructure(int tag, int size) {
        out.writeByte(Marker.TINY_STRUCTURE | size).writeByte(tag);
    }

    /// To be followed by that many values.
    public void beginList(int size) {
        writeSize(Marker.TINY_LIST, Marker.LIST_8, size);
    }

    void writeInteger(long value) {
        if (value >= Marker.LEAST_TINY_INTEGER && value <= Byte.MAX_VALUE) {
            out.writeByte((int) value);
        } else if (value == (byte) value) {
            out.writeByte(Marker.INTEGER_8).writeByte((int) value);
        } else if (value == (short) value) {
            out.writeByte(Marker.INTEGER_8 + 1).writeShort((int) value);
        } else if (value == (int) value) {
            out.writeByte(Marker.INTEGER_8 + 2).writeInt((int) value);
        } else {
            out.writeByte(Marker.INTEGER_8 + 3).writeLong(value);
        }
    }

    void writeFloat(double value) {
        out.writeByte(Marker.FLOAT).writeDouble(value);
    }

    void writeString(String text) {
        if (text.length() > LONGEST_ENCODED_IN_PLACE) {
            byte[] bytes = text.getBytes(UTF_8);
            writeWideSize(Marker.STRING_8, bytes.length);
            out.writeBytes(bytes);
            return;
        }
        int size = ByteBufUtil.utf8Bytes(text);
        writeSize(Marker.TINY_STRING, Marker.STRING_8, size);
        ByteBufUtil.reserveAndWriteUtf8(out, text, size);
    }

    void writeList(List<?> list) {
        beginList(list.size());
        for (Object element : list) {
            writeValue(element);
        }
    }

    void writeMap(Map<?, ?> map) {
        writeSize(Marker.TINY_MAP, Marker.MAP_8, map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            writeString((String) entry.getKey());
            writeValue(entry.getValue());
        }
    }

    private void writeProperties(List<String> keys, List<Column> values) {
        writeSize(Marker.TINY_MAP, Marker.MAP_8, keys.size());
        for (int i = 0; i < keys.size(); i++) {
            writeString(keys.get(i));
            cell(values.get(i), 0);
        }
    }

    private void writeSize(int tinyMarker, int marker8, int size) {
        if (size <= Marker.TINY_SIZE_MASK) {
            out.writeByte(tinyMarker | size);
        } else {
            writeWideSize(marker8, size);
        }
    }

    private void writeWideSize(int marker8, int size) {
        if (size <= 0xFF) {
            out.writeByte(marker8).writeByte(size);
        } else if (size <= 0xFFFF) {
            out.writeByte(marker8 + 1).writeShort(size);
        } else {
            out.writeByte(marker8 + 2).writeInt(size);
        }
    }
}
