/// The web console: a page that is served from the jar, and the requests that it makes. The page's own modules are this
/// package's resources, and `main.js` connects them.
///
/// [Console] lists the routes. Each one under `/api` is a POST of JSON from a client that [Sessions] knows, and its
/// statements run with that client's rights. Whatever may take long is one of the [Jobs], which stop when the page
/// goes.
///
/// The page never sees a Cypher value, only a [Cell] with its text. So integers stay exact, and the size of an answer
/// is bounded here, before a browser has to parse it.
@NullMarked
package dev.weft.server.console;

import org.jspecify.annotations.NullMarked;
