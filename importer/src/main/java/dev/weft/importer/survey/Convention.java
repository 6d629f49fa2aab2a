package dev.weft.importer.survey;

/// The two ways to read text that could mean two things. A file may follow one for numbers and the other for dates.
public enum Convention {
    /// A decimal point; the month before the day.
    AMERICAN,
    /// A decimal comma; the day before the month.
    CONTINENTAL
}
