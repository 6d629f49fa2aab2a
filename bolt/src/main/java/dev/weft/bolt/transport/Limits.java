package dev.weft.bolt.transport;

import java.time.Duration;

/// What one server lets its clients take.
///
/// @param requestBytes the heap for the requests of all connections, as bytes and decoded
/// @param login how long a new connection may take to log in
public record Limits(int connections, int messageBytes, long requestBytes, int openResults, Duration login) {
    /// Of HELLO and LOGON, which anyone can send.
    public static final int LOGIN_MESSAGE_BYTES = 32 << 10;

    /// Of a WebSocket frame, which is held whole, outside [RequestMemory]. A message may take any number of them.
    public static final int FRAME_BYTES = 256 << 10;

    private static final long REQUEST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    public static final Limits DEFAULT =
            new Limits(
                    1000, (int) Math.min(64 << 20, REQUEST_BYTES / 2), REQUEST_BYTES, 10_000, Duration.ofSeconds(30));
}
