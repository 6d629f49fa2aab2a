package dev.weft.engine.index;

import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.Names;
import dev.weft.engine.token.Tokens;

import org.jspecify.annotations.Nullable;

/// A [Subject] in tokens.
public final class Coverage {
    public final EntityKind entity;
    public final int label;
    final int[] keys;

    public Coverage(EntityKind entity, int label, int... keys) {
        this.entity = entity;
        this.label = label;
        this.keys = keys;
    }

    static Coverage of(Subject subject, Tokens tokens) {
        return new Coverage(
                subject.entity(),
                labels(subject.entity(), tokens).intern(subject.label()),
                subject.keys().stream().mapToInt(tokens.keys()::intern).toArray());
    }

    /// Whether a change to these properties can change one of the keys. `changed` is null if any may change.
    public boolean dependsOn(@Nullable PropertyColumns changed) {
        return mayChange(keys, changed);
    }

    public static boolean mayChange(int[] keys, @Nullable PropertyColumns changed) {
        for (int key : keys) {
            if (changed == null || changed.find(key) != null) {
                return true;
            }
        }
        return false;
    }

    String describeLabel(Tokens tokens) {
        return entity.having(labels(entity, tokens).name(label));
    }

    private static Names labels(EntityKind entity, Tokens tokens) {
        return entity == EntityKind.NODE ? tokens.labels() : tokens.types();
    }
}
