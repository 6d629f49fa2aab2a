package dev.weft.bolt.net;

import io.netty.util.NetUtil;

import org.jspecify.annotations.Nullable;

import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/// Tells the operator of clients that were turned away. Anyone can cause that, so it writes at most a line a second.
public final class Refusals {
    private static final long INTERVAL_NANOS = 1_000_000_000;

    private long nextLineAt = System.nanoTime();
    private long unlogged;

    /// Writes a line, unless it wrote one within the last second.
    ///
    /// @param reason a sentence that holds nothing which the client sent
    public void log(@Nullable SocketAddress client, String reason) {
        long skipped;
        synchronized (this) {
            long now = System.nanoTime();
            if (now - nextLineAt < 0) {
                unlogged++;
                return;
            }
            nextLineAt = now + INTERVAL_NANOS;
            skipped = unlogged;
            unlogged = 0;
        }
        String who =
                client instanceof InetSocketAddress address
                        ? NetUtil.toAddressString(address.getAddress())
                        : "an unknown address";
        String others = skipped == 0 ? "" : " Refused since the last such line: " + skipped + " more.";
        System.getLogger("dev.weft.refused")
                .log(Level.WARNING, "Refused a connection from " + who + ". " + reason + others);
    }
}
