package dev.weft.cypher.load;

import dev.weft.api.Notification;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.source.Sources;

import java.util.function.Consumer;

/// What LOAD CSV needs from the statement that is running.
public record Loading(
        Sources sources,
        RowReports reports,
        Cancellation cancellation,
        Consumer<Notification> notifications,
        Progress progress,
        WorkingMemory memory) {}
