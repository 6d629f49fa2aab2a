/// The shell: what runs statements and `:commands`, and what makes a terminal pleasant.
///
/// An [Interpreter] runs scripts for `weft query`, for a piped shell and for a person alike, and knows nothing of
/// terminals. [Shell] feeds it from JLine's line editor, where [Role] tells highlighting and completion what each token
/// of the real lexer is for. [ScreenPrinter] lays results out for the terminal's width.
///
/// Stored text, which includes labels and keys, goes through `TerminalText` before it is shown.
@NullMarked
package dev.weft.server.shell;

import org.jspecify.annotations.NullMarked;
