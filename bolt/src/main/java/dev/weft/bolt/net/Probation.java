package dev.weft.bolt.net;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/// The time that a connection has to log in: from when it is accepted, and whenever that begins again.
public final class Probation {
    private final Channel channel;
    private final Duration limit;
    private volatile @Nullable Future<?> deadline;
    private volatile boolean everPassed;

    /// Known to the listener's thread only.
    private boolean evicted;

    Probation(Channel channel, Duration limit) {
        this.channel = channel;
        this.limit = limit;
    }

    public void begin() {
        deadline = channel.eventLoop().schedule(this::close, limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    /// Treats the connection as a new one, whatever it has passed before.
    public void restart() {
        requireNonNull(deadline).cancel(false);
        everPassed = false;
        begin();
    }

    public void pass() {
        everPassed = true;
        requireNonNull(deadline).cancel(false);
    }

    boolean wasEverPassed() {
        return everPassed;
    }

    /// Closes a connection that has never logged in, and says whether that has made room.
    boolean evict() {
        if (everPassed || evicted || !channel.isOpen()) {
            return false;
        }
        evicted = true;
        close();
        return true;
    }

    private void close() {
        var _ = channel.close();
    }
}
