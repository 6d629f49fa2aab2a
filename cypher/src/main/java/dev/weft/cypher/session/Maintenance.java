package dev.weft.cypher.session;

import dev.weft.api.Notification;
import dev.weft.api.Summary;
import dev.weft.cypher.bound.Statement;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.Graph;
import dev.weft.engine.work.Cancellation;

import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/// Runs the statements that act on the store as a whole.
final class Maintenance {

    private final Graph graph;

    /// A change of mode waits for open transactions and holds off new ones, so it would deadlock with a statement that
    /// has one open and begins more for its batches. Such statements share this lock, and the change takes it whole.
    private final ReentrantReadWriteLock mode = new ReentrantReadWriteLock();

    Maintenance(Graph graph) {
        this.graph = graph;
    }

    /// The caller has no transaction open.
    Summary run(Statement.Maintenance task, Cancellation cancellation) {
        switch (task) {
            case IN_MEMORY_ANALYTICAL -> setMode(true, cancellation);
            case IN_MEMORY_TRANSACTIONAL -> setMode(false, cancellation);
            case FREE_MEMORY -> graph.freeMemory(cancellation);
            case CREATE_SNAPSHOT -> graph.createSnapshot(cancellation);
        }
        List<Notification> notifications =
                task == Statement.Maintenance.IN_MEMORY_ANALYTICAL ? List.of(analyticalWarning()) : List.of();
        return new Summary(Summary.Effect.WRITE, Map.of(), notifications, null);
    }

    /// Keeps the storage mode as it is, until this thread unlocks the result.
    Lock holdMode(Cancellation cancellation) {
        return cancellation.acquire(mode.readLock());
    }

    /// For a transaction that is open already, and so must not wait for a change of mode that waits for it.
    Lock holdModeAtOnce() {
        if (!mode.readLock().tryLock()) {
            throw new WeftException(
                    ErrorCode.WRITE_CONFLICT, "The storage mode is being changed. Retry the transaction.");
        }
        return mode.readLock();
    }

    private void setMode(boolean analytical, Cancellation cancellation) {
        Lock lock = cancellation.acquire(mode.writeLock());
        try {
            graph.setAnalytical(analytical, cancellation);
        } finally {
            lock.unlock();
        }
    }

    private static Notification analyticalWarning() {
        return new Notification(
                "Weft.ClientNotification.Storage.AnalyticalMode",
                "01N42",
                Notification.Severity.WARNING,
                "GENERIC",
                "The analytical storage mode gives up some guarantees.",
                "Nothing is logged, so a crash loses what was written since the last snapshot. A statement that fails may keep the property updates that it had made, and one that writes may hold off all others. STORAGE MODE IN_MEMORY_TRANSACTIONAL switches back.");
    }
}
