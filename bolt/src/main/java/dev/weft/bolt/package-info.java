/// A server for Bolt, the protocol of Neo4j's drivers, over any [dev.weft.api.Database].
///
/// ```
/// socket ──► [TLS] ──► [WebSocket] ──► Handshake, MessageDecoder ──► Inbox ──► Connection ──► Session ──► Database
/// socket ◄── [TLS] ◄── [WebSocket] ◄──────────────────────────────── Outbox ◄─────────────────────┘
/// ```
///
/// `net` gives each connection a thread, which reads a request, runs it and writes the reply. `transport` turns its
/// bytes into messages and back, and `packstream` decodes and encodes those. This package says what they mean: a
/// [Session] is the state machine, and [Metadata] words its replies. What a user may do is the database's to decide.
@NullMarked
package dev.weft.bolt;

import org.jspecify.annotations.NullMarked;
