package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;

import java.util.List;

/// Finds the MERGEs whose rows must stay in order because one may free a unique key for a later one to take. A batch
/// creates before it updates what it has found, and so would come for such a key too early.
final class UniqueKeys {
    private UniqueKeys() {}

    /// The MERGE changes only `element`, and keeps the keys that it searches by.
    static boolean mayPassToCreated(NewElement element, Step.Merge merge, List<Subject> unique) {
        EntityKind entity = element instanceof NewElement.NewNode ? EntityKind.NODE : EntityKind.RELATIONSHIP;
        List<String> kept = ((Expr.MapOf) element.properties()).keys();
        NameSet labels = labels(merge.onCreate(), true);
        element.names().forEach(labels::add);
        return unique.stream()
                .filter(subject -> subject.entity() == entity && labels.mayContain(subject.label()))
                .anyMatch(
                        subject ->
                                mayMove(merge.onCreate(), true, subject, kept)
                                        && mayMove(merge.onMatch(), false, subject, kept));
    }

    /// Whether the changes may give an entity a key of the subject's or, unless `giving`, take one from it.
    private static boolean mayMove(List<Change> changes, boolean giving, Subject subject, List<String> kept) {
        NameSet keys = new NameSet();
        for (Change change : changes) {
            switch (change) {
                case Change.SetProperties set when set.replace() && !giving -> keys.addEverything();
                case Change.SetProperties set -> keys.addKeysOf(set.map());
                case Change.SetProperty set -> keys.add(set.key());
                case Change.SetLabels _ -> {}
            }
        }
        return labels(changes, giving).mayContain(subject.label())
                || subject.keys().stream().anyMatch(key -> keys.mayContain(key) && !kept.contains(key));
    }

    private static NameSet labels(List<Change> changes, boolean added) {
        NameSet labels = new NameSet();
        for (Change change : changes) {
            if (change instanceof Change.SetLabels set && set.add() == added) {
                set.labels().forEach(labels::add);
            }
        }
        return labels;
    }
}
