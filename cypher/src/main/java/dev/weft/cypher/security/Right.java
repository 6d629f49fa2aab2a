package dev.weft.cypher.security;

/// What a role can allow. Each right includes those before it.
public enum Right {
    /// Seeing who one is, and changing one's own password. Every user has it.
    OWN_ACCOUNT("Using one's own account"),
    READ("Reading"),
    /// Also reading the server's files and URLs, which are there to be imported.
    WRITE("Writing or loading data"),
    SCHEMA("Changing indexes and constraints"),
    /// Users, other users' transactions, and the store as a whole.
    ADMINISTER("Administration");

    final String activity;

    Right(String activity) {
        this.activity = activity;
    }
}
