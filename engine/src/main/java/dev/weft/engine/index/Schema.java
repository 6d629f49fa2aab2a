package dev.weft.engine.index;

import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A list of definitions, with what keeps them. It never changes: an edit makes a new one.
///
/// The rules on one subject share an index, whatever their kinds.
public final class Schema {
    /// An index, and whether any rule on its subject asks for uniqueness, or is a text index.
    public record Entry(EntityIndex index, boolean unique, boolean text) {}

    static final Schema EMPTY = new Schema(List.of(), Map.of(), List.of());

    private final List<Definition> definitions;
    private final Map<Subject, Entry> bySubject;
    private final List<Entry> entries;
    private final List<Requirement> requirements;
    private final boolean coversRelationships;

    private Schema(List<Definition> definitions, Map<Subject, Entry> bySubject, List<Requirement> requirements) {
        this.definitions = definitions;
        this.bySubject = bySubject;
        this.entries = List.copyOf(bySubject.values());
        this.requirements = requirements;
        boolean any = false;
        for (Definition definition : definitions) {
            any |=
                    definition.subject().entity() == EntityKind.RELATIONSHIP
                            && definition.kind() != RuleKind.LOOKUP
                            && !definition.kind().isSearch();
        }
        this.coversRelationships = any;
    }

    /// A schema of other definitions. It shares this one's indexes, and those that it adds are empty.
    public Schema redefine(List<Definition> newDefinitions, Indexes indexes) {
        Map<Subject, Entry> kept = new LinkedHashMap<>();
        List<Requirement> required = new ArrayList<>();
        for (Definition definition : newDefinitions) {
            Subject subject = definition.subject();
            if (definition.kind().checksProperties()) {
                required.add(new Requirement(definition.rule(), indexes.tokens));
            }
            if (definition.kind().indexesKeys()) {
                Entry earlier = kept.get(subject);
                EntityIndex known = earlier != null ? earlier.index() : find(subject);
                EntityIndex index = known != null ? known : indexes.newIndex(Coverage.of(subject, indexes.tokens));
                boolean unique = definition.kind().isUnique() || (earlier != null && earlier.unique());
                boolean text = definition.kind() == RuleKind.TEXT || (earlier != null && earlier.text());
                kept.put(subject, new Entry(index, unique, text));
            }
        }
        return new Schema(List.copyOf(newDefinitions), kept, required);
    }

    public List<Definition> definitions() {
        return definitions;
    }

    public Map<Subject, Entry> bySubject() {
        return Collections.unmodifiableMap(bySubject);
    }

    public List<Entry> entries() {
        return entries;
    }

    /// In the order of their definitions.
    public List<Requirement> requirements() {
        return requirements;
    }

    /// Whether this has the rule of a requirement, which may be that of an earlier schema.
    public boolean has(Requirement requirement) {
        return requirements.stream().anyMatch(own -> own.rule.equals(requirement.rule));
    }

    public @Nullable EntityIndex find(Subject subject) {
        Entry entry = bySubject.get(subject);
        return entry == null ? null : entry.index();
    }

    public boolean uses(EntityIndex index) {
        return entries.stream().anyMatch(entry -> entry.index().equals(index));
    }

    /// Whether writing a relationship can concern an index or a constraint.
    public boolean coversRelationships() {
        return coversRelationships;
    }
}
