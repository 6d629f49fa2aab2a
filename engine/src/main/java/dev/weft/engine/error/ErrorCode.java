package dev.weft.engine.error;

/// Why a statement failed, under the names that Neo4j's drivers know. Drivers retry the transient ones.
public enum ErrorCode {
    SYNTAX("Neo.ClientError.Statement.SyntaxError", "42001"),
    SEMANTIC("Neo.ClientError.Statement.SemanticError", "22000"),
    TYPE("Neo.ClientError.Statement.TypeError", "22G03"),
    ARGUMENT("Neo.ClientError.Statement.ArgumentError", "22000"),
    ARITHMETIC("Neo.ClientError.Statement.ArithmeticError", "22012"),
    PARAMETER_MISSING("Neo.ClientError.Statement.ParameterMissing", "42001"),
    ENTITY_NOT_FOUND("Neo.ClientError.Statement.EntityNotFound", "25N13"),
    ACCESS_MODE("Neo.ClientError.Statement.AccessMode", "08N03"),
    EXTERNAL_RESOURCE("Neo.ClientError.Statement.ExternalResourceFailed", "22N43"),
    UNSUPPORTED("Neo.ClientError.Statement.UnsupportedOperationError", "50N42"),
    SHORTEST_PATH_SAME_ENDS("Neo.DatabaseError.Statement.ExecutionFailed", "51N23"),
    PROCEDURE_NOT_FOUND("Neo.ClientError.Procedure.ProcedureNotFound", "42001"),

    PROCEDURE_FAILED("Neo.ClientError.Procedure.ProcedureCallFailed", "52N37"),
    PROCEDURE_TIMED_OUT("Neo.ClientError.Procedure.ProcedureTimedOut", "52N01"),
    TOKEN_NAME("Neo.ClientError.Schema.TokenNameError", "42I11"),
    CONSTRAINT_VIOLATED("Neo.ClientError.Schema.ConstraintValidationFailed", "22N79"),
    EQUIVALENT_SCHEMA_EXISTS("Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists", "22N70"),
    INDEX_EXISTS("Neo.ClientError.Schema.IndexAlreadyExists", "22N70"),
    INDEX_NAME_EXISTS("Neo.ClientError.Schema.IndexWithNameAlreadyExists", "22N71"),
    CONSTRAINT_EXISTS("Neo.ClientError.Schema.ConstraintAlreadyExists", "22N65"),
    CONSTRAINT_NAME_EXISTS("Neo.ClientError.Schema.ConstraintWithNameAlreadyExists", "22N67"),
    CONSTRAINT_CREATION_FAILED("Neo.DatabaseError.Schema.ConstraintCreationFailed", "50N11"),
    CONSTRAINT_DROP_FAILED("Neo.DatabaseError.Schema.ConstraintDropFailed", "50N12"),
    INDEX_DROP_FAILED("Neo.DatabaseError.Schema.IndexDropFailed", "50N10"),

    INDEX_NOT_FOUND("Neo.ClientError.Schema.IndexNotFound", "22N69"),
    MIXED_TRANSACTION("Neo.ClientError.Transaction.ForbiddenDueToTransactionType", "25G02"),
    NEEDS_AUTO_COMMIT("Neo.DatabaseError.Transaction.TransactionStartFailed", "25N06"),
    TRANSACTION_CLOSED("Neo.ClientError.Transaction.TransactionNotFound", "25N04"),
    TERMINATED("Neo.ClientError.Transaction.Terminated", "25N14"),
    TIMED_OUT("Neo.ClientError.Transaction.TransactionTimedOutClientConfiguration", "25N14"),
    WRITE_CONFLICT("Neo.TransientError.Transaction.DeadlockDetected", "50N05"),

    INVALID_REQUEST("Neo.ClientError.Request.Invalid", "08N06"),
    INVALID_BOOKMARK("Neo.ClientError.Transaction.InvalidBookmark", "08N12"),
    DATABASE_NOT_FOUND("Neo.ClientError.Database.DatabaseNotFound", "22N51"),

    UNAUTHORIZED("Neo.ClientError.Security.Unauthorized", "42NFF"),
    TOO_MANY_LOGINS("Neo.ClientError.Security.AuthenticationRateLimit", "42NFF"),
    LOGIN_EXPIRED("Neo.ClientError.Security.AuthorizationExpired", "42NFE"),
    PASSWORD_EXPIRED("Neo.ClientError.Security.CredentialsExpired", "42NFD"),
    FORBIDDEN("Neo.ClientError.Security.Forbidden", "42NFF"),

    MEMORY_LIMIT("Neo.ClientError.General.TransactionOutOfMemoryError", "51N73"),
    MEMORY_BUSY("Neo.TransientError.General.MemoryPoolOutOfMemoryError", "51N72"),
    STORE_LIMIT("Neo.DatabaseError.Schema.TokenLimitReached", "50N42"),
    STORAGE_FAILED("Neo.DatabaseError.Transaction.TransactionLogError", "50N42"),
    STORAGE_DAMAGED("Neo.DatabaseError.General.StorageDamageDetected", "50N42"),
    CANNOT_OPEN("Neo.DatabaseError.Database.UnableToStartDatabase", "50N42"),
    INTERNAL("Neo.DatabaseError.General.UnknownError", "50N42");

    private final String neo4jCode;
    private final String gqlStatus;

    ErrorCode(String neo4jCode, String gqlStatus) {
        this.neo4jCode = neo4jCode;
        this.gqlStatus = gqlStatus;
    }

    public String neo4jCode() {
        return neo4jCode;
    }

    /// Whether the same transaction may well succeed if it is run again.
    public boolean isTransient() {
        return neo4jCode.startsWith("Neo.TransientError.");
    }

    public String gqlStatus() {
        return gqlStatus;
    }
}
