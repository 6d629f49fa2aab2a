package dev.weft.cypher.load;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Which variables of a statement hold something that came from a row of a file. It is complete once the statement is
/// planned, and does not change afterwards.
///
/// Each LOAD CSV has a hidden variable, its *origin*, that says where a row was read. A step that mentions anything
/// derived from the row counts as a use of the origin, which thus passes every barrier that the row's values do.
public final class Lineage {
    /// One field of a file.
    record Field(Variable origin, String name) {}

    private final IdentityHashMap<Step.LoadCsv, Variable> loads = new IdentityHashMap<>();
    private final List<Variable> origins = new ArrayList<>();
    private final Map<Variable, Field> fields = new HashMap<>();
    private final Map<Variable, Set<Variable>> derived = new HashMap<>();

    /// Notes what a step derives, and returns the variables that it mentions along with their origins.
    ///
    /// @param earlier the variables that got their values before this step
    public Set<Variable> follow(Step step, Predicate<Variable> earlier, Supplier<Variable> newVariable) {
        Set<Variable> mentioned = Steps.mentioned(step);
        Set<Variable> sources = new HashSet<>();
        if (step instanceof Step.LoadCsv load) {
            sources.add(loads.computeIfAbsent(load, _ -> declare(load, newVariable.get())));
        }
        if (step instanceof Step.Project project && !fields.isEmpty()) {
            for (Step.Assignment assignment : project.assignments()) {
                Field field = soleField(Exprs.freeVariables(assignment.value()));
                if (field != null) {
                    fields.put(assignment.target(), field);
                }
            }
        }
        mentioned.forEach(variable -> sources.addAll(originsOf(variable)));
        for (Variable variable : mentioned) {
            if (!sources.isEmpty() && !earlier.test(variable)) {
                derived.computeIfAbsent(variable, _ -> new HashSet<>()).addAll(sources);
            }
        }
        mentioned.addAll(sources);
        return mentioned;
    }

    public boolean hasFiles() {
        return !origins.isEmpty();
    }

    public Variable originOf(Step.LoadCsv load) {
        return requireNonNull(loads.get(load));
    }

    /// The origin of the last LOAD CSV that any of the variables derives from, if there is one.
    public @Nullable Variable lastOriginOf(Collection<Variable> variables) {
        for (Variable origin : origins.reversed()) {
            for (Variable variable : variables) {
                if (originsOf(variable).contains(origin)) {
                    return origin;
                }
            }
        }
        return null;
    }

    /// Of every LOAD CSV.
    List<Variable> origins() {
        return origins;
    }

    /// Null unless there is just one variable, and it is a field or is computed from one alone.
    @Nullable Field soleField(Set<Variable> variables) {
        return variables.size() == 1 ? fields.get(variables.iterator().next()) : null;
    }

    private Set<Variable> originsOf(Variable variable) {
        return derived.getOrDefault(variable, Set.of());
    }

    private Variable declare(Step.LoadCsv load, Variable origin) {
        origins.add(origin);
        for (Step.CsvField field : load.fields()) {
            String name = field.name() == null ? field.target().name() : "the column '" + field.name() + "'";
            fields.put(field.target(), new Field(origin, name));
        }
        return origin;
    }
}
