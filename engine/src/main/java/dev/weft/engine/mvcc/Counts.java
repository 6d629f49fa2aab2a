package dev.weft.engine.mvcc;

import java.util.Arrays;

/// How many nodes there are, in all and with each label, and how many relationships of each type; or by how much a
/// transaction changes those numbers.
///
/// It never changes. It is a tree that shares all but the changed paths with the one it was made from, so every
/// [Snapshot] can have its own.
final class Counts {
    static final Counts NONE = new Counts();
    static final int NODES = 0;

    private static final int BRANCHES = 8;

    private final int count;

    /// The key 0 is here. Any other is, less one, a branch and the key within that.
    private final Counts[] branches;

    private Counts() {
        count = 0;
        branches = new Counts[BRANCHES];
        Arrays.fill(branches, this);
    }

    private Counts(int count, Counts[] branches) {
        this.count = count;
        this.branches = branches;
    }

    static int ofLabel(int label) {
        return 2 * label + 1;
    }

    static int ofType(int type) {
        return 2 * type + 2;
    }

    int get(int key) {
        return key == 0 ? count : branches[(key - 1) % BRANCHES].get((key - 1) / BRANCHES);
    }

    Counts plus(int key, int change) {
        if (key == 0) {
            return new Counts(count + change, branches);
        }
        Counts[] changed = branches.clone();
        changed[(key - 1) % BRANCHES] = branches[(key - 1) % BRANCHES].plus((key - 1) / BRANCHES, change);
        return new Counts(count, changed);
    }

    Counts plus(Counts changes) {
        if (changes.equals(NONE)) {
            return this;
        }
        Counts[] sums = new Counts[BRANCHES];
        for (int branch = 0; branch < BRANCHES; branch++) {
            sums[branch] = branches[branch].plus(changes.branches[branch]);
        }
        return new Counts(count + changes.count, sums);
    }
}
