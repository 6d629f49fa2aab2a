package dev.weft.engine.mvcc;

/// By how much one transaction has changed the [Counts]. Any of its threads may add to it.
///
/// Two transactions never both commit a change to one entity, so their tallies simply add up.
public final class Tally {
    private volatile Counts latest = Counts.NONE;
    private Counts beforeCommand = Counts.NONE;

    Tally() {}

    /// `change` nodes with these labels have come, or if it is negative gone.
    public void addNodes(int[] labels, int change) {
        add(Counts.NODES, change);
        for (int label : labels) {
            addLabelled(label, change);
        }
    }

    public void addLabelled(int label, int change) {
        add(Counts.ofLabel(label), change);
    }

    public void addRelationships(int type, int change) {
        add(Counts.ofType(type), change);
    }

    /// For a transaction that has undone its changes.
    public void clear() {
        latest = Counts.NONE;
        endCommand();
    }

    void endCommand() {
        beforeCommand = latest;
    }

    Counts changes(boolean withCurrentCommand) {
        return withCurrentCommand ? latest : beforeCommand;
    }

    private synchronized void add(int key, int change) {
        if (change != 0) {
            latest = latest.plus(key, change);
        }
    }
}
