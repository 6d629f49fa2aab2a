package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;
import static dev.weft.cypher.syntax.Tokens.text;

import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Labels;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.PathPattern;
import dev.weft.cypher.grammar.CypherParser.*;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.value.TypeSet;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

import java.util.HashSet;
import java.util.List;

/// Builds the commands that create and drop indexes and constraints, in Neo4j's spelling and in Memgraph's.
final class SchemaBuilder {
    /// The one node or relationship of a pattern such as `(n:Person)` or `()-[r:KNOWS]-()`.
    private record Target(EntityKind entity, String variable, List<String> labels) {}

    private final Builders builders;

    SchemaBuilder(Builders builders) {
        this.builders = builders;
    }

    Command command(SchemaCommandContext context) {
        return switch (context) {
            case CreateIndexContext index ->
                    create(index(index), index.ifNotExists(), index.schemaName(), index.schemaOptions());
            case CreateConstraintContext constraint -> {
                Rule rule = constraint(constraint.chain(), constraint.keys().key(), constraint.requirement());
                yield create(rule, constraint.ifNotExists(), constraint.schemaName(), constraint.schemaOptions());
            }
            case DropByNameContext drop ->
                    new Command.EditSchema(
                            new Edit.DropNamed(drop.CONSTRAINT() != null, drop.IF() != null),
                            name(drop.schemaName()),
                            null);
            case MemgraphIndexContext index when index.names() == null -> new Command.DoNothing();
            case MemgraphIndexContext index -> {
                EntityKind entity = index.EDGE() == null ? EntityKind.NODE : EntityKind.RELATIONSHIP;
                List<String> keys = distinct(index, Builders.map(index.names().name(), Tokens::text));
                yield unnamed(
                        new Rule(RuleKind.RANGE, new Subject(entity, text(index.name()), keys)), index.DROP() != null);
            }
            default -> {
                MemgraphConstraintContext constraint = (MemgraphConstraintContext) context;
                List<KeyContext> keys = constraint.keys() != null ? constraint.keys().key() : constraint.key();
                yield unnamed(
                        constraint(constraint.chain(), keys, constraint.requirement()), constraint.DROP() != null);
            }
        };
    }

    private Command create(
            Rule rule,
            @Nullable IfNotExistsContext ifNotExists,
            @Nullable SchemaNameContext name,
            @Nullable SchemaOptionsContext options) {
        return new Command.EditSchema(
                new Edit.Create(rule, ifNotExists == null ? Edit.Mode.FAIL : Edit.Mode.IF_NOT_EXISTS),
                name == null ? null : name(name),
                options == null ? null : builders.patterns.properties(options.properties()));
    }

    private static Command unnamed(Rule rule, boolean drop) {
        return new Command.EditSchema(
                drop ? new Edit.DropRule(rule) : new Edit.Create(rule, Edit.Mode.BESIDE_OTHERS), null, null);
    }

    private Rule index(CreateIndexContext index) {
        RuleKind kind = index.kind == null ? RuleKind.RANGE : RuleKind.valueOf(Tokens.keyword(index.kind));
        IndexedContext indexed = index.indexed();
        if (kind == RuleKind.LOOKUP) {
            return lookup(index.chain(), indexed);
        }
        if (kind == RuleKind.FULLTEXT) {
            if (indexed.key().isEmpty()) {
                throw builders.error(indexed, "Expected properties, as in ON EACH [n.title, n.text]");
            }
            return new Rule(kind, wideSubject(index.chain(), indexed.key()));
        }
        if (indexed.keys() == null) {
            throw builders.error(indexed, "Expected properties, as in ON (n.name)");
        }
        if (kind != RuleKind.RANGE) {
            requireOne(indexed.keys().key(), "A " + kind + " index");
        }
        return new Rule(kind, subject(index.chain(), indexed.keys().key()));
    }

    private Rule lookup(ChainContext pattern, IndexedContext indexed) {
        Target target = target(pattern);
        String function = target.entity() == EntityKind.NODE ? "labels" : "type";
        if (!target.labels().isEmpty()
                || indexed.name() == null
                || !text(indexed.name()).equalsIgnoreCase(function)
                || !text(indexed.variable()).equals(target.variable())) {
            throw builders.error(pattern, "Expected FOR (n) ON EACH labels(n), or FOR ()-[r]-() ON EACH type(r)");
        }
        return new Rule(RuleKind.LOOKUP, Subject.all(target.entity()));
    }

    /// There is no `requirement` in ASSERT exists(n.key).
    private Rule constraint(ChainContext pattern, List<KeyContext> keys, @Nullable RequirementContext requirement) {
        Subject subject = subject(pattern, keys);
        if (requirement == null || requirement.NULL() != null) {
            requireOne(keys, "An existence constraint");
            return new Rule(RuleKind.EXISTENCE, subject);
        }
        if (requirement.type() != null) {
            requireOne(keys, "A type constraint");
            return new Rule(RuleKind.PROPERTY_TYPE, subject, propertyType(requirement.type()));
        }
        boolean saysRelationship = requirement.RELATIONSHIP() != null || requirement.REL() != null;
        if (subject.entity() == EntityKind.NODE ? saysRelationship : requirement.NODE() != null) {
            throw builders.error(
                    requirement, "This requirement does not allow " + subject.entity().noun() + " patterns");
        }
        return new Rule(requirement.KEY() != null ? RuleKind.KEY : RuleKind.UNIQUENESS, subject);
    }

    private String propertyType(TypeContext context) {
        TypeSet type = TypeSet.parse(new TypeNames(builders).canonical(context));
        if (!type.isPropertyType()) {
            throw builders.error(
                    context,
                    "Invalid property type: expected one such as INTEGER or LIST<STRING NOT NULL>, or a union of them");
        }
        return type.toString();
    }

    private Subject subject(ChainContext pattern, List<KeyContext> keys) {
        Subject subject = wideSubject(pattern, keys);
        if (subject.labels().size() > 1) {
            throw notATarget(pattern);
        }
        return subject;
    }

    /// It may have several labels or types, as in `(n:Book|Film)`.
    private Subject wideSubject(ChainContext pattern, List<KeyContext> keys) {
        Target target = target(pattern);
        if (target.labels().isEmpty()) {
            throw notATarget(pattern);
        }
        if (new HashSet<>(target.labels()).size() < target.labels().size()) {
            throw builders.error(pattern, "A label or a type is listed twice");
        }
        for (KeyContext key : keys) {
            if (!text(key.variable()).equals(target.variable())) {
                throw builders.error(key, "Variable `" + text(key.variable()) + "` not defined");
            }
        }
        return new Subject(
                target.entity(), target.labels(), distinct(pattern, Builders.map(keys, key -> text(key.name()))));
    }

    private Target target(ChainContext context) {
        PathPattern pattern = builders.patterns.chain(null, context);
        boolean ofNodes = pattern.links().isEmpty();
        PathPattern.Element element = ofNodes ? pattern.nodes().getFirst() : pattern.links().getFirst().relationship();
        boolean alone =
                ofNodes
                        || (pattern.links().size() == 1
                                && pattern.links().getFirst().length() == null
                                && pattern.nodes().stream()
                                        .allMatch(end -> isPlain(end) && end.name() == null && end.labels() == null));
        Name variable = element.name();
        List<Labels> choices =
                switch (element.labels()) {
                    case null -> List.of();
                    case Labels.Or or -> or.operands();
                    case Labels one -> List.of(one);
                };
        if (!alone
                || variable == null
                || !isPlain(element)
                || !choices.stream().allMatch(Labels.Named.class::isInstance)) {
            throw notATarget(context);
        }
        return new Target(
                ofNodes ? EntityKind.NODE : EntityKind.RELATIONSHIP,
                variable.text(),
                choices.stream().map(each -> ((Labels.Named) each).name()).toList());
    }

    private static boolean isPlain(PathPattern.Element element) {
        return element.properties() == null && element.where() == null;
    }

    private WeftException notATarget(ChainContext pattern) {
        return builders.error(
                pattern, "Expected a variable and one label or type, as in (n:Person) or ()-[r:KNOWS]-()");
    }

    private void requireOne(List<KeyContext> keys, String what) {
        if (keys.size() > 1) {
            throw builders.error(keys.get(1), what + " takes only one property");
        }
    }

    private List<String> distinct(ParserRuleContext at, List<String> keys) {
        if (new HashSet<>(keys).size() < keys.size()) {
            throw builders.error(at, "A property is listed twice");
        }
        return List.copyOf(keys);
    }

    private static Expression name(SchemaNameContext context) {
        return context.PARAMETER() != null
                ? AtomBuilder.parameter(context.start)
                : new Expression.Constant(text(context), span(context));
    }
}
