/// From a socket's bytes to Bolt's messages, and back. A [Link] is what a session sees of that.
///
/// [Transport] adds TLS and WebSocket where they are needed, and the rest sees only a stream of bytes.
///
/// Both queues are bounded: a full [Inbox] stops reading the socket, and a full [Outbox] stops the statement.
/// [RequestMemory] bounds the heap that the requests of all connections take together.
@NullMarked
package dev.weft.bolt.transport;

import org.jspecify.annotations.NullMarked;
