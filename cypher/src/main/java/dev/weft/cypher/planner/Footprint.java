package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.procedure.Procedure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// What a step reads and writes of the graph, in enough detail to tell that two steps can't affect each other.
final class Footprint {
    /// A kind of node or relationship: its labels or its type, and its keys.
    private record Sort(boolean node, NameSet labels, NameSet keys) {
        static Sort of(NewElement element, List<Change> settings) {
            Sort sort = new Sort(element instanceof NewElement.NewNode, new NameSet(), new NameSet());
            element.names().forEach(sort.labels::add);
            sort.keys.addKeysOf(element.properties());
            for (Change setting : settings) {
                boolean own = setting.target().equals(new Expr.Ref(element.variable()));
                if (own && setting instanceof Change.SetLabels set) {
                    set.labels().forEach(sort.labels::add);
                } else if (own && setting instanceof Change.SetProperties set) {
                    sort.keys.addKeysOf(set.map());
                }
            }
            return sort;
        }

        static Sort labelled(boolean node, List<String> labels) {
            Sort sort = new Sort(node, new NameSet(), new NameSet());
            labels.forEach(sort.labels::add);
            return sort;
        }

        boolean maySatisfy(Sort wanted) {
            return node == wanted.node && labels.mayInclude(wanted.labels) && keys.mayInclude(wanted.keys);
        }

        boolean isExactly(Sort other) {
            return node == other.node && labels.isExactly(other.labels) && keys.isExactly(other.keys);
        }
    }

    /// The functions that read nothing of the graph but the entity that is their first argument.
    private static final Set<String> READERS_OF_ONE = Set.of("[]", "keys", "labels", "properties");

    private final Planning planning;
    private final NameSet keysRead = new NameSet();
    private final NameSet labelsRead = new NameSet();
    private final NameSet keysWritten = new NameSet();
    private final NameSet labelsWritten = new NameSet();
    private final List<Sort> created = new ArrayList<>();
    private final List<Sort> merged = new ArrayList<>();

    /// The values of what it creates, by key.
    private final Map<String, Expr> createdValues = new HashMap<>();

    /// What a MATCH looks for.
    private final List<Sort> sought = new ArrayList<>();

    /// Whether it may read anything at all, as a subquery does.
    private boolean searches;

    /// Whether it may affect anything at all, as a deletion does.
    private boolean disrupts;

    /// Whether it runs statements of its own, each of which ends the transaction's command.
    private boolean endsCommands;

    /// Whether it is that of several steps.
    private boolean compound;

    /// Whether it has a MERGE whose ON CREATE and ON MATCH differ.
    private boolean tellsCreatedFromMatched;

    Footprint(Planning planning) {
        this.planning = planning;
    }

    static Footprint of(Step step, Planning planning) {
        Footprint footprint = new Footprint(planning);
        footprint.add(step);
        return footprint;
    }

    private void add(Step step) {
        Steps.expressions(step).forEach(this::read);
        switch (step) {
            case Step.Match match -> seek(match.pattern());
            case Step.Create create -> create.elements().forEach(element -> create(element, create.settings()));
            case Step.Update update -> update.changes().forEach(this::write);
            case Step.CallProcedure call -> {
                searches |= call.procedure().mode() != Procedure.Mode.DBMS;
                disrupts |= Steps.writes(call);
                endsCommands |= Steps.writes(call);
            }
            case Step.Delete _ -> disrupts = true;
            case Step.Merge merge -> {
                merge.elements().forEach(element -> create(element, List.of()));
                tellsCreatedFromMatched |= !merge.onCreate().equals(merge.onMatch());
                merge.elements().forEach(element -> merged.add(Sort.of(element, List.of())));
                merge.onCreate().forEach(this::write);
                merge.onMatch().forEach(this::write);
            }
            case Step.Call call when planning.runsInBatches(call) -> {
                call.body().forEach(this::add);
                compound = true;
            }
            case Step.Call _, Step.Union _, Step.InTransactions _ -> {
                searches = true;
                disrupts |= Steps.writes(step);
            }
            default -> {}
        }
    }

    /// A new node at the end of an edge can only be found through a new relationship, so the edge stands for both.
    private void seek(Pattern pattern) {
        Set<Variable> loose = new HashSet<>(pattern.nodes());
        for (Pattern.Edge edge : pattern.edges()) {
            if (edge.types().isEmpty()) {
                sought.add(Sort.labelled(false, List.of()));
            }
            edge.types().forEach(type -> sought.add(Sort.labelled(false, List.of(type))));
            if (edge.hops() == null) {
                loose.remove(edge.from());
                loose.remove(edge.to());
            }
        }
        for (Variable node : loose) {
            List<String> labels = new ArrayList<>();
            for (Expr predicate : pattern.predicates()) {
                if (predicate instanceof Expr.HasLabel(Expr.Ref(Variable subject), String label)
                        && subject.equals(node)) {
                    labels.add(label);
                }
            }
            sought.add(Sort.labelled(true, labels));
        }
    }

    void read(Expr expr) {
        read(expr, _ -> false);
    }

    /// Leaves out what is read straight from the entities that are `excepted`.
    void read(Expr expr, Predicate<Expr> excepted) {
        switch (expr) {
            case Expr.Property(Expr target, String key) when !excepted.test(target) && !planning.isPlain(target) ->
                    keysRead.add(key);
            case Expr.HasLabel test when !excepted.test(test.entity()) -> labelsRead.add(test.label());
            case Expr.Call(String function, List<Expr> arguments)
                    when READERS_OF_ONE.contains(function)
                            && (excepted.test(arguments.getFirst()) || planning.isPlain(arguments.getFirst())) -> {}
            case Expr.Subquery subquery -> {
                searches = true;
                subquery.steps().forEach(step -> readInside(step, excepted));
            }
            case Expr.Call call when Planning.function(call).readsGraph() && !planning.isPlain(call) -> {
                keysRead.addEverything();
                labelsRead.addEverything();
            }
            default -> {}
        }
        Exprs.children(expr).forEach(child -> read(child, excepted));
    }

    /// Adds the keys and the labels that a step of a subquery reads.
    private void readInside(Step step, Predicate<Expr> excepted) {
        if (step instanceof Step.Call || step instanceof Step.Union || step instanceof Step.CallProcedure) {
            keysRead.addEverything();
            labelsRead.addEverything();
        } else {
            Steps.expressions(step).forEach(expr -> read(expr, excepted));
        }
    }

    /// Adds a map whose entries are to be stored. It may be an entity, whose properties are then read.
    private void readEntries(Expr map, Predicate<Expr> excepted) {
        boolean isMap =
                map instanceof Expr.MapOf || (map instanceof Expr.Call call && call.function().equals("properties"));
        if (!isMap && !excepted.test(map) && !planning.isPlain(map)) {
            keysRead.addEverything();
        }
    }

    void write(Change change) {
        write(change, _ -> false);
    }

    void write(Change change, Predicate<Expr> excepted) {
        switch (change) {
            case Change.SetProperty set -> keysWritten.add(set.key());
            case Change.SetLabels set -> set.labels().forEach(labelsWritten::add);
            case Change.SetProperties set -> {
                readEntries(set.map(), excepted);
                keysWritten.addKeysOf(set.map());
                if (set.replace()) {
                    keysWritten.addEverything();
                }
            }
        }
    }

    boolean searches() {
        return searches;
    }

    boolean endsCommands() {
        return endsCommands;
    }

    boolean touchesGraph() {
        return reads() || writes();
    }

    boolean reads() {
        return searches || !sought.isEmpty() || !keysRead.isEmpty() || !labelsRead.isEmpty();
    }

    boolean writes() {
        return disrupts || updates() || !created.isEmpty();
    }

    /// Whether it matters which of the two comes first.
    boolean conflictsWith(Footprint other) {
        return affects(other)
                || other.affects(this)
                || keysWritten.overlaps(other.keysWritten)
                || labelsWritten.overlaps(other.labelsWritten);
    }

    /// Whether this writes something that `reader` may read.
    boolean affects(Footprint reader) {
        return (disrupts && reader.touchesGraph())
                || (writes() && reader.searches)
                || keysWritten.overlaps(reader.keysRead)
                || labelsWritten.overlaps(reader.labelsRead)
                || createsWhatIsSoughtBy(reader)
                || createsWhatIsMergedBy(reader);
    }

    /// For the changes of a SET. They alter no pattern, so a search is affected only by what it reads.
    boolean affectsItself() {
        return keysWritten.overlaps(keysRead) || labelsWritten.overlaps(labelsRead);
    }

    boolean createsWhatIsSoughtBy(Footprint reader) {
        return createsAny(reader.sought);
    }

    private boolean createsWhatIsMergedBy(Footprint reader) {
        // Two plain MERGEs of one sort of node make the same nodes, whichever of them meets a key first.
        if (isPlainNodeMerge()
                && reader.isPlainNodeMerge()
                && merged.getFirst().isExactly(reader.merged.getFirst())
                && storesLike(reader)) {
            return false;
        }
        return createsAny(reader.merged);
    }

    private boolean storesLike(Footprint other) {
        return createdValues.entrySet().stream()
                .allMatch(
                        value ->
                                planning.haveOneType(
                                        value.getValue(), requireNonNull(other.createdValues.get(value.getKey()))));
    }

    private boolean createsAny(List<Sort> wanted) {
        return created.stream().anyMatch(made -> wanted.stream().anyMatch(made::maySatisfy));
    }

    private boolean isPlainNodeMerge() {
        return !compound && merged.size() == 1 && merged.getFirst().node() && !tellsCreatedFromMatched;
    }

    boolean updates() {
        return !keysWritten.isEmpty() || !labelsWritten.isEmpty();
    }

    private void create(NewElement element, List<Change> settings) {
        created.add(Sort.of(element, settings));
        if (element.properties() instanceof Expr.MapOf(List<String> keys, List<Expr> values)) {
            IntStream.range(0, keys.size()).forEach(i -> createdValues.put(keys.get(i), values.get(i)));
        }
        readEntries(element.properties(), _ -> false);
    }
}
