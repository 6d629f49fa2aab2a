package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Schema;
import dev.weft.engine.schema.Admission;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/// Creates and drops indexes and constraints for an exclusive transaction. No other writes meanwhile, so undoing is
/// just going back to the old schema.
public final class SchemaEditor {
    private final Graph graph;
    private final Cancellation cancellation;
    private final Schema original;
    private final Set<EntityIndex> everHeld = new HashSet<>();

    private boolean written;

    SchemaEditor(Graph graph, Cancellation cancellation) {
        this.graph = graph;
        this.cancellation = cancellation;
        this.original = graph.indexes.schema();
        hold(original);
    }

    /// Returns whether that changed anything. A new rule need not be given a name.
    public boolean apply(Edit edit, @Nullable String name) {
        return switch (edit) {
            case Edit.Create create ->
                    create(name != null ? name : Admission.defaultName(create.rule(), definitions()), create);
            case Edit.DropNamed drop -> drop(requireNonNull(name), drop);
            case Edit.DropRule drop -> remove(definition -> definition.rule().equals(drop.rule()));
        };
    }

    /// From now on the indexes hold uncommitted entries, which a rollback removes only from those still in the schema.
    void noteWrites() {
        written = true;
    }

    void undo() {
        graph.indexes.setSchema(original);
    }

    /// Returns what frees the indexes that are not in the schema after all, once their readers are gone.
    Runnable finish() {
        everHeld.removeIf(graph.indexes.schema()::uses);
        everHeld.forEach(graph.indexes::abandon);
        Runnable freeSearchIndexes = graph.searchIndexes.retain(definitions());
        return () -> {
            everHeld.forEach(EntityIndex::close);
            freeSearchIndexes.run();
        };
    }

    private boolean create(String name, Edit.Create create) {
        requireUnwritten(!written);
        if (!Admission.admits(name, create, definitions())) {
            return false;
        }
        List<Definition> longer = new ArrayList<>(definitions());
        longer.add(new Definition(graph.lastIndexId.incrementAndGet(), name, create.rule()));
        Schema next = graph.indexes.schema().redefine(longer, graph.indexes);
        hold(next);
        try {
            establish(longer.getLast(), next);
        } catch (WeftException failure) {
            if (failure.code() != ErrorCode.CONSTRAINT_VIOLATED) {
                throw failure;
            }
            throw new WeftException(
                    ErrorCode.CONSTRAINT_CREATION_FAILED,
                    "Unable to create the %s until the data that breaks it is put right: %s"
                            .formatted(create.rule(), failure.getMessage()));
        }
        graph.indexes.setSchema(next);
        return true;
    }

    /// Applies the last rule of `next` to the data.
    private void establish(Definition definition, Schema next) {
        Rule rule = definition.rule();
        if (rule.kind().isSearch()) {
            graph.searchIndexes.add(definition, cancellation);
        }
        RuleScan scan = new RuleScan(graph, cancellation);
        if (rule.kind().checksProperties()) {
            scan.enforce(next.requirements().getLast());
        }
        if (rule.kind().isUnique()
                || (rule.kind().indexesKeys() && graph.indexes.schema().find(rule.subject()) == null)) {
            scan.fill(requireNonNull(next.find(rule.subject())), rule.kind().isUnique());
        }
    }

    private boolean drop(String name, Edit.DropNamed drop) {
        boolean constraint = drop.constraint();
        if (remove(definition -> definition.name().equals(name) && definition.kind().isConstraint() == constraint)) {
            return true;
        }
        boolean owned = definitions().stream().anyMatch(each -> each.name().equals(name) && each.kind().isUnique());
        if (drop.ifExists() && !owned) {
            return false;
        }
        String noun = constraint ? "constraint" : "index";
        String reason =
                owned
                        ? "Index belongs to constraint. Use DROP CONSTRAINT."
                        : "There is no such %s. SHOW %s lists them."
                                .formatted(noun, constraint ? "CONSTRAINTS" : "INDEXES");
        throw new WeftException(
                constraint ? ErrorCode.CONSTRAINT_DROP_FAILED : ErrorCode.INDEX_DROP_FAILED,
                "Unable to drop %s `%s`: %s".formatted(noun, name, reason));
    }

    private boolean remove(Predicate<Definition> unwanted) {
        List<Definition> kept = new ArrayList<>(definitions());
        boolean found = kept.removeIf(unwanted);
        requireUnwritten(!written || original.definitions().stream().noneMatch(unwanted));
        if (found) {
            graph.indexes.setSchema(graph.indexes.schema().redefine(kept, graph.indexes));
        }
        return found;
    }

    private static void requireUnwritten(boolean harmless) {
        if (!harmless) {
            throw new WeftException(
                    ErrorCode.MIXED_TRANSACTION,
                    "Once it has written, a transaction can only drop the indexes and constraints that it created.");
        }
    }

    private List<Definition> definitions() {
        return graph.indexes.schema().definitions();
    }

    private void hold(Schema schema) {
        schema.entries().forEach(entry -> everHeld.add(entry.index()));
    }
}
