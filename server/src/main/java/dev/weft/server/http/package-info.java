/// The HTTP server, on the same listener as Bolt's: a table of [Routes], and a thread for each [HttpConnection].
///
/// [WebServer] does what every route needs: it limits connections, keeps other sites' pages out, sets the headers that
/// confine a browser, and turns a [Refusal] into its status and message. A route sees only its [Exchange], and asks
/// [Logins] about a password.
@NullMarked
package dev.weft.server.http;

import org.jspecify.annotations.NullMarked;
