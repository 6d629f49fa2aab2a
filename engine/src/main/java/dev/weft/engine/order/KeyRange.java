package dev.weft.engine.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Point;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// A stretch of an index: the keys that start with some values, and whose next part is within any limits that are set.
/// Each value is a column of one row, which need not outlast the call.
public final class KeyRange {
    // The ids by which a bound comes before, or after, all the entries that start with its words.
    private static final int BEFORE = -1;
    private static final int AFTER = Integer.MAX_VALUE;

    /// The entries of the range are strictly between these two.
    final Entries low = new Entries();

    final Entries high = new Entries();

    private final OrderKeys keys = new OrderKeys();
    private final Entries start = new Entries();
    private final Entries value = new Entries();
    private final Entries bound = new Entries();
    private @Nullable Box box;

    public KeyRange(Column[] leading) {
        keys.encode(leading, 1, start).ids[0] = BEFORE;
        low.append(start, 0, 1);
        high.append(start, 0, 1).ids[0] = AFTER;
    }

    /// As for `>` and `>=`, or if not `above`, for `<` and `<=`. Only values of the limit's own type can pass.
    public void compareWith(Column limit, boolean above, boolean inclusive) {
        if (limit.isNull(0)) {
            excludeAll();
            return;
        }
        cutAtEndOfType(keys.encode(new Column[] {limit}, 1, value).words[0], !above);
        cut(limit, above, inclusive);
    }

    /// As for STARTS WITH.
    public void startWith(Column prefix) {
        if (!(prefix.get(0) instanceof String text)) {
            excludeAll();
            return;
        }
        cut(prefix, true, true);
        byte[] utf8 = text.getBytes(UTF_8);
        byte[] beyond = Arrays.copyOf(utf8, utf8.length + 1 + Bytes.PADDING);
        beyond[utf8.length] = (byte) 0xFF; // No UTF-8 has this byte.
        Column end = new Column();
        end.startText(beyond, 1)[0] = Slice.of(0, utf8.length + 1);
        cut(end, false, true);
    }

    /// Keeps at least the points between two corners of one coordinate system. The range can then only be scanned
    /// upwards.
    public void within(Point lowerLeft, Point upperRight) {
        if (lowerLeft.x() > upperRight.x() || lowerLeft.y() > upperRight.y()) {
            excludeAll();
            return;
        }
        box = new Box(OrderKeys.ofPoint(lowerLeft), OrderKeys.ofPoint(upperRight));
        cutAt(OrderKeys.ofPoint(lowerLeft), true);
        cutAt(OrderKeys.ofPoint(upperRight), false);
    }

    /// As for IS NOT NULL.
    public void excludeNull() {

        cut(Column.of((Object) null), false, false);
    }

    /// As for a condition that is null whatever the key is.
    public void excludeAll() {
        excludeNull();
        cut(Column.of((Object) null), true, false);
    }

    /// Keeps what ORDER BY puts after `limit`, or if not `above`, before it.
    public void cut(Column limit, boolean above, boolean inclusive) {
        keys.encode(new Column[] {limit}, 1, value);
        if (limit.kind() == ColumnKind.OBJECT && limit.get(0) instanceof Point) {
            cutAtEndOfType(value.words[0], above);
        } else {
            narrow(above, inclusive || !OrderKeys.isExact(value.words[value.width - 1]));
        }
    }

    /// Whether it may have far fewer entries than lie between its ends.
    public boolean isBox() {
        return box != null;
    }

    /// Drops those of the entries just taken from the low end that are outside the box, if there is one, and moves that
    /// end on to where the box goes on.
    void sift(Entries taken) {
        if (box == null || taken.size == 0) {
            return;
        }
        cutAt(box.firstFrom(taken.word(taken.size - 1, start.width)), true);
        int count = 0;
        for (int entry = 0; entry < taken.size; entry++) {
            if (box.contains(taken.word(entry, start.width))) {
                taken.move(entry, count++);
            }
        }
        taken.size = count;
    }

    /// Keeps all of the type of a word, and whatever is `above` it, or else below.
    private void cutAtEndOfType(long word, boolean above) {
        long type = word & ~OrderKeys.BELOW_TYPE;
        cutAt(above ? type : type | OrderKeys.BELOW_TYPE, above);
    }

    private void cutAt(long word, boolean above) {
        value.reset(1, 1).words[0] = word;
        narrow(above, true);
    }

    /// Moves a bound in to `value`, unless it is tighter already.
    private void narrow(boolean above, boolean inclusive) {

        bound.reset(1, start.width + value.width);
        System.arraycopy(start.words, 0, bound.words, 0, start.width);
        System.arraycopy(value.words, 0, bound.words, start.width, value.width);
        bound.ids[0] = above == inclusive ? BEFORE : AFTER;
        Entries current = above ? low : high;
        if (current.width == start.width || Integer.signum(bound.compare(0, current, 0)) == (above ? 1 : -1)) {
            current.reset(0, 0).append(bound, 0, 1);
        }
    }
}
