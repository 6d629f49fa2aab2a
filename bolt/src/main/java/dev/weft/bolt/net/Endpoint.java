package dev.weft.bolt.net;

import org.jspecify.annotations.Nullable;

import java.net.InetSocketAddress;
import java.util.Set;

/// Where a server listens, and who reaches it.
///
/// @param address port 0 takes any free port
/// @param tls if present, no client is served without it
/// @param origins the web pages that may connect while no password is required
public record Endpoint(InetSocketAddress address, @Nullable Tls tls, WebOrigins origins) {
    /// Without TLS, and for no page on another origin.
    public Endpoint(InetSocketAddress address) {
        this(address, null, new WebOrigins(Set.of()));
    }
}
