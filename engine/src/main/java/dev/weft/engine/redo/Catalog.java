package dev.weft.engine.redo;

import dev.weft.engine.log.Frame;
import dev.weft.engine.log.FrameKind;
import dev.weft.engine.log.FrameSink;
import dev.weft.engine.log.Preamble;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Numbered;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.property.PropertyStore;
import dev.weft.engine.token.LabelSets;
import dev.weft.engine.token.Names;
import dev.weft.engine.token.Tokens;

import org.agrona.collections.Int2IntHashMap;

import java.util.Arrays;
import java.util.List;

/// The numbered things that records refer to: names, label sets, shapes and the texts of dictionaries. They only ever
/// grow, so an instance need only remember how many of each it has written.
///
/// ```
/// table | count | entries        in the order of their numbers; a reader skips those that it has
/// ```
public final class Catalog implements Preamble {
    private static final int ENTRIES_PER_FRAME = 256;

    private final PropertyStore properties;

    /// By their numbers in a file. Each key's dictionary follows these, in the order of the keys' tokens.
    private final List<Numbered> fixedTables;

    private final Int2IntHashMap confirmed = new Int2IntHashMap(-1);
    private final Int2IntHashMap written = new Int2IntHashMap(-1);
    private final Frame frame = new Frame();
    private int confirmedDictionaries = -1;
    private int writtenDictionaries;

    public Catalog(Tokens tokens, PropertyStore properties) {
        this.properties = properties;
        this.fixedTables =
                List.of(
                        new NameTable(tokens.labels()),
                        new NameTable(tokens.types()),
                        new NameTable(tokens.keys()),
                        new LabelSetTable(tokens.labelSets()),
                        properties.shapeTable());
    }

    @Override
    public void writeNew(FrameSink sink) {
        written.clear();
        for (int table = 0; table < fixedTables.size(); table++) {
            writeNew(table, sink);
        }
        writtenDictionaries = properties.dictionaryVersion();
        if (writtenDictionaries != confirmedDictionaries) {
            for (int key : properties.dictionaryKeys()) {
                writeNew(fixedTables.size() + key, sink);
            }
        }
    }

    @Override
    public void confirm() {
        confirmed.putAll(written);
        confirmedDictionaries = writtenDictionaries;
    }

    /// Takes in the entries of a frame, which need not be written again.
    public void read(Packet in) {
        int number = in.smallNumber();
        Numbered table = table(number);
        for (int count = in.count(); count > 0; count--) {
            table.restore(in);
        }
        confirmed.put(number, table.size());
    }

    private void writeNew(int number, FrameSink sink) {
        Numbered table = table(number);
        int size = table.size();
        for (int from = confirmed.getOrDefault(number, 0); from < size; from += ENTRIES_PER_FRAME) {
            int count = Math.min(size - from, ENTRIES_PER_FRAME);
            Packet out = frame.start(FrameKind.CATALOG);
            out.putNumber(number);
            out.putNumber(count);
            for (int i = 0; i < count; i++) {
                table.write(from + i, out);
            }
            frame.sendTo(sink);
            written.put(number, size);
        }
    }

    private Numbered table(int number) {
        return number < fixedTables.size()
                ? fixedTables.get(number)
                : properties.dictionaryTable(number - fixedTables.size());
    }

    private record NameTable(Names names) implements Numbered {
        @Override
        public int size() {
            return names.size();
        }

        @Override
        public void write(int number, Packet out) {
            out.putName(names.name(number));
        }

        @Override
        public void restore(Packet in) {
            names.intern(in.name());
        }
    }

    private record LabelSetTable(LabelSets sets) implements Numbered {
        @Override
        public int size() {
            return sets.size();
        }

        @Override
        public void write(int number, Packet out) {
            int[] labels = sets.labels(LabelSets.EMPTY + number);
            out.putNumber(labels.length);
            for (int label : labels) {
                out.putNumber(label);
            }
        }

        @Override
        public void restore(Packet in) {
            int[] labels = new int[in.count()];
            Arrays.setAll(labels, _ -> in.smallNumber());
            for (int i = 0; i < labels.length; i++) {
                Malformed.unless(labels[i] > (i == 0 ? -1 : labels[i - 1]), "a set of labels is out of order");
            }
            sets.intern(labels);
        }
    }
}
