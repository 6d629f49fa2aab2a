package dev.weft.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;

/// Decides whether a rule may join a schema, and under which name.
public final class Admission {
    private Admission() {}

    /// The same in every database, unless another rule has taken it.
    public static String defaultName(Rule rule, List<Definition> schema) {
        CRC32 checksum = new CRC32();
        while (true) {
            checksum.update(rule.toString().getBytes(UTF_8));
            String name = "%s_%08x".formatted(rule.kind().noun(), checksum.getValue());
            if (schema.stream().noneMatch(other -> other.name().equals(name) && !isEquivalent(other.rule(), rule))) {
                return name;
            }
        }
    }

    /// Whether the rule is still to be created. Fails if another stands in its way.
    public static boolean admits(String name, Edit.Create create, List<Definition> schema) {
        if (schema.stream().anyMatch(existing -> makesNeedless(existing, name, create))) {
            return false;
        }
        Rule rule = create.rule();
        for (Definition existing : schema) {
            if (existing.name().equals(name)) {
                ErrorCode taken =
                        existing.kind().isConstraint() ? ErrorCode.CONSTRAINT_NAME_EXISTS : ErrorCode.INDEX_NAME_EXISTS;
                throw refusal(
                        isEquivalent(existing.rule(), rule) ? ErrorCode.EQUIVALENT_SCHEMA_EXISTS : taken, existing);
            }
        }
        for (Definition existing : schema) {
            if (existing.subject().equals(rule.subject())
                    && (existing.kind() == rule.kind()
                            || (create.mode() != Edit.Mode.BESIDE_OTHERS && shareAnIndex(existing.rule(), rule)))) {
                throw refusal(
                        existing.kind().isConstraint() ? ErrorCode.CONSTRAINT_EXISTS : ErrorCode.INDEX_EXISTS,
                        existing);
            }
        }
        return true;
    }

    private static boolean makesNeedless(Definition existing, String name, Edit.Create create) {
        Rule rule = create.rule();
        if (create.mode() != Edit.Mode.IF_NOT_EXISTS) {
            return create.mode() == Edit.Mode.BESIDE_OTHERS && existing.rule().equals(rule);
        }
        boolean sameName = existing.name().equals(name);
        return rule.kind().isConstraint()
                ? existing.kind().isConstraint() && (sameName || existing.rule().equals(rule))
                : existing.kind().indexType() != null && (sameName || shareAnIndex(existing.rule(), rule));
    }

    /// Settings do not count.
    private static boolean isEquivalent(Rule a, Rule b) {
        return a.kind() == b.kind()
                && a.subject().equals(b.subject())
                && Objects.equals(a.propertyType(), b.propertyType());
    }

    private static boolean shareAnIndex(Rule a, Rule b) {
        return a.subject().equals(b.subject())
                && a.kind().indexType() != null
                && a.kind().indexType() == b.kind().indexType();
    }

    private static WeftException refusal(ErrorCode code, Definition existing) {
        String problem =
                switch (code) {
                    case EQUIVALENT_SCHEMA_EXISTS -> "An equivalent " + existing.kind().noun() + " already exists,";
                    case CONSTRAINT_EXISTS -> "Constraint already exists:";
                    case CONSTRAINT_NAME_EXISTS -> "There already exists a constraint called";
                    default -> "There already exists an index called";
                };
        String fix = code == ErrorCode.EQUIVALENT_SCHEMA_EXISTS ? "Use IF NOT EXISTS to keep it" : "Drop it first";
        return new WeftException(
                code, "%s '%s', the %s. %s.".formatted(problem, existing.name(), existing.rule(), fix));
    }
}
