package dev.weft.bolt;

import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.transport.ProtocolVersion;

import io.netty.util.NetUtil;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What the server tells a client about itself.
record Greeting(String agent, String connectionId, InetSocketAddress address, InetSocketAddress clientAddress) {
    private static final long ROUTING_TABLE_SECONDS = 300;

    /// The reply to HELLO.
    Map<String, Object> metadata(ProtocolVersion version, Dialect dialect) {
        Map<String, Object> metadata = new HashMap<>();
        metadata.put("server", agent);
        metadata.put("connection_id", connectionId);
        metadata.put("hints", Map.of());
        if (version.fromManifest()) {
            metadata.put("protocol_version", version.major() + "." + version.minor());
        }
        if (dialect == Dialect.LEGACY_WITH_UTC) {
            metadata.put("patch_bolt", List.of("utc"));
        }
        return metadata;
    }

    /// The reply to ROUTE: this server in every role, at the address that the client knows it by, because the one that
    /// it listens on is of no use behind a port mapping.
    Map<String, Object> routingTable(Options routingContext, DatabaseName database) {
        String known = routingContext.text("address");
        List<String> addresses = List.of(known != null ? known : NetUtil.toSocketAddressString(address));
        List<?> servers =
                Stream.of("WRITE", "READ", "ROUTE").map(role -> Map.of("role", role, "addresses", addresses)).toList();
        return Map.of("rt", Map.of("ttl", ROUTING_TABLE_SECONDS, "db", database.text(), "servers", servers));
    }
}
