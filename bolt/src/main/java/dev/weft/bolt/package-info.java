/// A server for Bolt, the protocol of Neo4j's drivers, over any [dev.weft.api.Database].
///
/// ```
/// socket ──► [TLS] ──► [WebSocket] ──► Handshake, MessageDecoder ──► Inbox ──► Connection ──► Session ──► Database
/// socket ◄── [TLS] ◄── [WebSocket] ◄──────────────────────────────── Outbox ◄─────────────────────┘
/// ```
///
/// Each connection has a thread, and a Netty event loop, of its own: a [ConnectionLoop]. It reads a request, runs it
/// and writes the reply, so whatever it waits for holds up no other client. The listener's thread, which all share,
/// waits for nothing. It accepts clients, and reads the sockets of busy connections now and then ([Acceptor]), so a
/// RESET or a lost connection cancels a statement that is running.
///
/// Both queues are bounded: a full inbox stops reading the socket, and a full outbox stops the statement.
/// [RequestMemory] bounds the heap that the requests of all connections take together.
///
/// [Transport] adds the handlers in brackets where they are needed, and the rest sees only a stream of bytes. Until its
/// [Authentication] succeeds a connection is on [Probation]. What a user may do is the database's to decide.
@NullMarked
package dev.weft.bolt;

import org.jspecify.annotations.NullMarked;
