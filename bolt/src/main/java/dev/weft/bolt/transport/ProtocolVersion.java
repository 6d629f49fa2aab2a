package dev.weft.bolt.transport;

/// A version of Bolt, and what it brought.
///
/// @param fromManifest whether the client picked it from the server's list
public record ProtocolVersion(int major, int minor, boolean fromManifest) {
    public boolean hasElementIds() {
        return isAtLeast(5, 0);
    }

    public boolean hasLogon() {
        return isAtLeast(5, 1);
    }

    public boolean hasStatuses() {
        return isAtLeast(5, 6);
    }

    public boolean hasGqlFailures() {
        return isAtLeast(5, 7);
    }

    public boolean namesHomeDatabase() {
        return isAtLeast(5, 8);
    }

    boolean isAtLeast(int otherMajor, int otherMinor) {
        return major > otherMajor || (major == otherMajor && minor >= otherMinor);
    }
}
