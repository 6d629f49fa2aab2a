package dev.weft.bulk;

import java.util.List;

/// What an import did.
///
/// @param matched rows that updated what was there
/// @param notes what was taken for granted about the files
public record ImportSummary(long nodes, long relationships, long matched, long skipped, List<String> notes) {}
