package dev.weft.engine.value;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/// The relationships of a path, as a list that shares all but its last with the path that it grew from. So a search
/// spends the same on a path of any length, and only what reads the whole list pays for it.
public final class Trail extends AbstractList<RelationshipRef> {
    private final Trail before;

    /// An earlier link. The distances are skew-binary numbers, so any link is a logarithmic number of jumps away.
    private final Trail jump;

    private final @Nullable RelationshipRef last;
    private final int node;
    private final int size;

    /// Whether the list reads from this link to the first.
    private final boolean backwards;

    /// The path of no length at a node.
    public Trail(int node) {
        before = this;
        jump = this;
        last = null;
        this.node = node;
        size = 0;
        backwards = false;
    }

    /// A path that is one hop longer than `before`, which has not been reversed, and ends at `node`.
    public Trail(Trail before, RelationshipRef last, int node) {
        Trail far = before.jump;
        this.before = before;
        jump = before.size - far.size == far.size - far.jump.size ? far.jump : before;
        this.last = last;
        this.node = node;
        size = before.size + 1;
        backwards = false;
    }

    private Trail(Trail mirrored) {
        before = mirrored.before;
        jump = mirrored.jump;
        last = mirrored.last;
        node = mirrored.node;
        size = mirrored.size;
        backwards = !mirrored.backwards;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public RelationshipRef get(int index) {
        Objects.checkIndex(index, size);
        return requireNonNull(link(backwards ? size - index : index + 1).last);
    }

    @Override
    public Iterator<RelationshipRef> iterator() {
        RelationshipRef[] all = new RelationshipRef[size];
        for (Trail link = this; link.size > 0; link = link.before) {
            all[backwards ? size - link.size : link.size - 1] = requireNonNull(link.last);
        }
        return Arrays.asList(all).iterator();
    }

    @Override
    public List<RelationshipRef> subList(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        return from == 0 && !backwards ? link(to) : super.subList(from, to);
    }

    @Override
    public Trail reversed() {
        return new Trail(this);
    }

    List<NodeRef> nodes() {
        return new AbstractList<>() {
            @Override
            public int size() {
                return size + 1;
            }

            @Override
            public NodeRef get(int index) {
                Objects.checkIndex(index, size + 1);
                return new NodeRef(link(backwards ? size - index : index).node);
            }
        };
    }

    /// The link that makes the path so long.
    private Trail link(int length) {
        Trail link = this;
        while (link.size > length) {
            link = link.jump.size >= length ? link.jump : link.before;
        }
        return link;
    }
}
