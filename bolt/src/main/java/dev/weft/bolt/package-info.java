/// A server for Bolt, the protocol of Neo4j's drivers, over any [dev.weft.api.Database].
///
/// ```
/// socket ──► Handshake, MessageDecoder ──► Inbox ──► Connection ──► Session ──► Database
/// socket ◄──────────────────────────────── Outbox ◄─────────────────────┘
/// ```
///
/// Each connection has a thread, and a Netty event loop, of its own: a [ConnectionLoop]. It reads a request, runs it
/// and writes the reply, so whatever it waits for holds up no other client. The listener's thread, which all share,
/// waits for nothing. It accepts clients, and reads the sockets of busy connections now and then ([Acceptor]), so a
/// RESET or a lost connection cancels a statement that is running.
///
/// Both queues are bounded: a full inbox stops reading the socket, and a full outbox stops the statement.
/// [RequestMemory] bounds the heap that the requests of all connections take together.
@NullMarked
package dev.weft.bolt;

import org.jspecify.annotations.NullMarked;
