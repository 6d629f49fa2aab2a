package dev.weft.bulk;

import java.time.Duration;

/// What an import is doing at one moment.
///
/// @param fraction of the file, or NaN if that is not known
/// @param elapsed since this stage of this file began
public record Activity(Stage stage, String file, long rows, double fraction, Duration elapsed) {
    public enum Stage {
        READING,
        LOADING,
        COMMITTING
    }
}
