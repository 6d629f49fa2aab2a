package dev.weft.cypher.bound;

import java.util.List;

/// What SHOW can list, with its columns.
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
public enum Listing {
    INDEXES(
            "id",
            "name",
            "state",
            "populationPercent",
            "type",
            "entityType",
            "labelsOrTypes",
            "properties",
            "indexProvider",
            "owningConstraint",
            "lastRead",
            "readCount",
            "trackedSince",
            "options",
            "failureMessage",
            "createStatement"),
    CONSTRAINTS(
            "id",
            "name",
            "type",
            "entityType",
            "labelsOrTypes",
            "properties",
            "ownedIndex",
            "propertyType",
            "options",
            "createStatement"),
    INDEX_INFO("index type", "label", "property", "count"),
    CONSTRAINT_INFO("constraint type", "label", "properties", "data_type"),
    STORAGE("storage info", "value"),
    FUNCTIONS(
            "name",
            "category",
            "description",
            "signature",
            "isBuiltIn",
            "argumentDescription",
            "returnDescription",
            "aggregating",
            "rolesExecution",
            "rolesBoostedExecution",
            "isDeprecated",
            "deprecatedBy"),
    PROCEDURES(
            "name",
            "description",
            "mode",
            "worksOnSystem",
            "signature",
            "argumentDescription",
            "returnDescription",
            "admin",
            "rolesExecution",
            "rolesBoostedExecution",
            "isDeprecated",
            "deprecatedBy",
            "option"),
    DATABASES(
            "name",
            "type",
            "aliases",
            "access",
            "address",
            "role",
            "writer",
            "requestedStatus",
            "currentStatus",
            "statusMessage",
            "default",
            "home",
            "constituents"),
    CURRENT_USER("user", "roles", "passwordChangeRequired", "suspended", "home"),
    USERS("user", "roles", "passwordChangeRequired", "suspended", "home"),
    ROLES("role"),
    ROLE_MEMBERS("role", "member"),
    TRANSACTIONS(
            "database",
            "transactionId",
            "currentQueryId",
            "connectionId",
            "clientAddress",
            "username",
            "currentQuery",
            "startTime",
            "status",
            "elapsedTime",
            "progress",
            "metaData",
            "parameters"),
    /// What TERMINATE TRANSACTIONS did.
    TERMINATIONS("transactionId", "username", "message");

    private final List<String> columns;

    Listing(String... columns) {
        this.columns = List.of(columns);
    }

    public List<String> columns() {
        return columns;
    }

    public boolean isOfSchema() {
        return this == INDEXES || this == CONSTRAINTS || this == INDEX_INFO || this == CONSTRAINT_INFO;
    }

    /// The columns when there is no YIELD. They leave out details, and what a client has sent, which may be secret.
    public List<String> briefColumns() {
        return switch (this) {
            case TRANSACTIONS -> columns.subList(0, columns.indexOf("metaData"));
            case FUNCTIONS, PROCEDURES -> columns.subList(0, columns.indexOf("signature"));
            case INDEXES -> columns.subList(0, columns.indexOf("trackedSince"));
            case CONSTRAINTS -> columns.subList(0, columns.indexOf("options"));
            default -> columns;
        };
    }
}
