/// Results for people and for other programs. Every format streams, so a result may be larger than memory.
///
/// [ResultPrinter] is the one printer, whether the database is in this process or a server.
///
/// Stored text is not trusted: it must not drive a terminal, nor run in a spreadsheet.
@NullMarked
package dev.weft.server.output;

import org.jspecify.annotations.NullMarked;
