package dev.weft.bulk;

import java.util.List;

/// A row that made nothing.
///
/// @param line as an editor shows it; in a file without lines, the row's number
/// @param cells empty unless the file is text
public record SkippedRow(String file, long line, String reason, List<String> cells) {}
