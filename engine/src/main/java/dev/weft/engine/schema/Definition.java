package dev.weft.engine.schema;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A rule of the schema. The index that a constraint owns has the same name.
public record Definition(long id, String name, Rule rule) {
    /// What a new database has, under the names that Neo4j gives them.
    public static final List<Definition> INITIAL =
            List.of(
                    new Definition(1, "index_343aff4e", new Rule(RuleKind.LOOKUP, Subject.all(EntityKind.NODE))),
                    new Definition(
                            2, "index_f7700477", new Rule(RuleKind.LOOKUP, Subject.all(EntityKind.RELATIONSHIP))));

    private static final int LONGEST_NAME = 16_383;

    /// Fails unless a value may name a rule.
    public static String checkName(@Nullable Object value) {
        if (!(value instanceof String name)) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "The name of an index or a constraint must be a string, not " + ValueType.of(value) + ".");
        }
        if (name.isBlank() || name.length() > LONGEST_NAME || name.indexOf('\0') >= 0) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "The name of an index or a constraint needs 1 to %d characters, and no null byte."
                            .formatted(LONGEST_NAME));
        }
        return name;
    }

    public RuleKind kind() {
        return rule.kind();
    }

    public Subject subject() {
        return rule.subject();
    }
}
