/// Listening, for Bolt and for HTTP: who gets a connection, and the thread that serves it.
///
/// Each connection has a thread, and a Netty event loop, of its own: a [ConnectionLoop]. So whatever it waits for holds
/// up no other client. The [Listener]'s thread, which all share, waits for nothing. It accepts clients, and reads the
/// sockets of busy connections now and then ([Acceptor]), so a RESET or a lost connection cancels a running statement.
///
/// Until it has logged in a connection is on [Probation]: its time is limited, and it gives way to a new one.
@NullMarked
package dev.weft.bolt.net;

import org.jspecify.annotations.NullMarked;
