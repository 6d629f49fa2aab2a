package dev.weft.cypher.bound;

import java.util.List;
import java.util.stream.Stream;

/// What SHOW can list, with its columns. They are Neo4j's or Memgraph's, and null where Weft has no such figure.
public enum Listing {
    INDEXES(
            """
            id, name, state, populationPercent, type, entityType, labelsOrTypes, properties, indexProvider,
            owningConstraint, lastRead, readCount, trackedSince?, options?, failureMessage?, createStatement?"""),
    CONSTRAINTS(
            """
            id, name, type, entityType, labelsOrTypes, properties, ownedIndex, propertyType, options?,
            createStatement?"""),
    INDEX_INFO("index type, label, property, count"),
    CONSTRAINT_INFO("constraint type, label, properties, data_type"),
    STORAGE("storage info, value"),
    FUNCTIONS(
            """
            name, category, description, signature?, isBuiltIn?, argumentDescription?, returnDescription?,
            aggregating?, rolesExecution?, rolesBoostedExecution?, isDeprecated?, deprecatedBy?"""),
    PROCEDURES(
            """
            name, description, mode, worksOnSystem, signature?, argumentDescription?, returnDescription?, admin?,
            rolesExecution?, rolesBoostedExecution?, isDeprecated?, deprecatedBy?, option?"""),
    DATABASES(
            """
            name, type, aliases, access, databaseID?, serverID?, address, role, writer, requestedStatus,
            currentStatus, statusMessage, default, home, currentPrimariesCount?, currentSecondariesCount?,
            requestedPrimariesCount?, requestedSecondariesCount?, creationTime?, lastStartTime?, lastStopTime?,
            store?, lastCommittedTxn?, replicationLag?, constituents, options?"""),
    SETTINGS(
            """
            name, value, isDynamic, defaultValue, description, startupValue?, isExplicitlySet?, validValues?,
            isDeprecated?"""),
    CURRENT_USER("user, roles, passwordChangeRequired, suspended, home"),
    USERS("user, roles, passwordChangeRequired, suspended, home"),
    ROLES("role"),
    ROLE_MEMBERS("role, member"),
    TRANSACTIONS(
            """
            database, transactionId, currentQueryId, outerTransactionId?, connectionId, clientAddress, username,
            metaData?, currentQuery, parameters?, planner?, runtime?, indexes?, startTime, currentQueryStartTime?,
            protocol?, requestUri?, status, currentQueryStatus?, statusDetails?, resourceInformation?,
            activeLockCount?, currentQueryActiveLockCount?, elapsedTime, cpuTime?, waitTime?, idleTime?,
            currentQueryElapsedTime?, currentQueryCpuTime?, currentQueryWaitTime?, currentQueryIdleTime?,
            currentQueryAllocatedBytes?, allocatedDirectBytes?, estimatedUsedHeapMemory?, pageHits?, pageFaults?,
            currentQueryPageHits?, currentQueryPageFaults?, initializationStackTrace?, progress"""),
    /// What TERMINATE TRANSACTIONS did.
    TERMINATIONS("transactionId, username, message");

    private final String written;

    /// A column whose name ends in `?` is given only by YIELD.
    Listing(String written) {
        this.written = written;
    }

    public List<String> columns() {
        return names().map(name -> name.replace("?", "")).toList();
    }

    public boolean isOfSchema() {
        return this == INDEXES || this == CONSTRAINTS || this == INDEX_INFO || this == CONSTRAINT_INFO;
    }

    /// The columns when there is no YIELD. They leave out details, and what a client has sent, which may be secret.
    public List<String> briefColumns() {
        return names().filter(name -> !name.endsWith("?")).toList();
    }

    private Stream<String> names() {
        return Stream.of(written.split(",", -1)).map(String::strip);
    }
}
