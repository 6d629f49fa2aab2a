package dev.weft.bolt;

import dev.weft.bolt.net.ConnectionLoop;
import dev.weft.bolt.transport.Inbox;
import dev.weft.bolt.transport.Outbox;

import io.netty.buffer.ByteBuf;

import java.util.function.BooleanSupplier;

/// The work of one connection's thread: it answers the requests in order, and is the only one that waits for the
/// client.
final class Connection implements Runnable {
    /// How often a transaction that waits for its client is checked for a timeout or an interrupt.
    static final long CHECK_INTERVAL_MILLIS = 100;

    private final ConnectionLoop loop;
    private final Session session;
    private final Inbox inbox;
    private final Outbox outbox;
    private final BooleanSupplier hasNews;

    Connection(ConnectionLoop loop, Session session, Inbox inbox, Outbox outbox) {
        this.loop = loop;
        this.hasNews = () -> !inbox.isEmpty() || !inbox.isOpen();
        this.session = session;
        this.inbox = inbox;
        this.outbox = outbox;
    }

    @Override
    public void run() {
        try (session) {
            while (inbox.isOpen() && session.isOpen()) {
                serveNext();
            }
        } finally {
            outbox.close();
        }
    }

    private void serveNext() {
        ByteBuf message = null;
        if (outbox.awaitRoom(CHECK_INTERVAL_MILLIS)) {
            loop.await(hasNews, session.holdsTransaction() ? CHECK_INTERVAL_MILLIS : ConnectionLoop.NO_LIMIT);
            message = inbox.poll();
        }
        if (message == null) {
            session.checkTransaction();
            return;
        }
        session.answer(message);
        inbox.release(message);
        if (inbox.isEmpty() || outbox.isFull()) {
            outbox.send();
        }
    }
}
