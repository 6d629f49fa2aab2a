package dev.weft.cypher.write;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.load.RowReports;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.token.LabelSets;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Makes the elements of a pattern for each row: all rows of the first element, then all of the second, and so on.
final class Creator {
    private final Writing writing;
    private final Element[] elements;
    private final Batch out;

    /// With `merging`, each element is claimed first, so that no other transaction's MERGE makes it too.
    Creator(List<NewElement> pattern, List<Change> settings, boolean merging, Writing writing) {
        this.writing = writing;
        this.elements = new Element[pattern.size()];
        Arrays.setAll(elements, i -> new Element(pattern.get(i), settings, merging));
        this.out = new Batch(writing.context().slots());
    }

    /// Returns the rows with the elements' variables bound.
    Batch create(Batch rows) {
        writing.context().cancellation().check();
        out.extend(rows);
        for (Element element : elements) {
            try {
                out.put(element.written.variable().slot(), element.create(out));
            } catch (WeftException failure) {
                throw writing.context().reports().blame(failure, rows, RowReports.ANY_ROW);
            }
        }
        return out;
    }

    /// Fails unless the column holds nothing but nodes.
    static Column ends(Batch rows, Variable end, Column scratch, RowReports reports) {
        Column nodes = rows.column(end.slot());
        if (nodes.kind() == ColumnKind.NODE && !nodes.hasNulls()) {
            return nodes;
        }
        scratch.clear();
        for (int row = 0; row < rows.size(); row++) {
            Object value = nodes.get(row);
            if (!(value instanceof NodeRef)) {
                WeftException failure =
                        new WeftException(
                                value == null ? ErrorCode.SEMANTIC : ErrorCode.TYPE,
                                "Failed to create a relationship: `%s` must be a node, but is %s. Filter such rows out first."
                                        .formatted(end.name(), ValueText.describe(value)));
                throw reports.blame(failure, rows, row);
            }
            scratch.append(value);
        }
        return scratch;
    }

    private final class Element {
        final NewElement written;

        private final TokenNames names;
        private final PropertySource properties;
        private final Overlay overlay;
        private final @Nullable Claimant claimant;
        private final RowRange piece = new RowRange(writing.context().slots());
        private final Column made = new Column();
        private final Column starts = new Column();
        private final Column ends = new Column();
        private final Column all = new Column();
        private @Nullable List<String> resolved;
        private int token;

        Element(NewElement written, List<Change> settings, boolean merging) {
            this.claimant = merging ? new Claimant(written, writing.transaction()) : null;
            this.written = written;
            this.properties = PropertySource.of(written.properties(), writing);
            List<Expr> named = new ArrayList<>(written.names());
            List<Change> maps = new ArrayList<>();
            for (Change setting : settings) {
                if (setting.target() instanceof Expr.Ref(Variable target) && target.equals(written.variable())) {
                    if (setting instanceof Change.SetLabels set) {
                        named.addAll(set.labels());
                    } else {
                        maps.add(setting);
                    }
                }
            }
            this.overlay = new Overlay(maps, _ -> null, writing);
            this.names =
                    new TokenNames(
                            named,
                            written instanceof NewElement.NewNode ? "label" : "relationship type",
                            writing.context());
        }

        Column create(Batch rows) {
            names.open(rows);
            for (Batch group = names.nextGroup(); group != null; group = names.nextGroup()) {
                resolve(names.names());
                if (claimant != null) {
                    claimant.claim(names.names(), group);
                }
                properties.open(group);
                for (int from = 0, to; from < group.size(); from = to) {
                    to = properties.take(from);
                    Batch some = piece.of(group, from, to);
                    try {
                        write(some);
                    } catch (WeftException failure) {
                        throw writing.context().reports().blame(failure, some, made);
                    }
                    if (to - from == rows.size()) {
                        return made;
                    }
                    scatter(from, rows.size());
                }
            }
            return all;
        }

        private void write(Batch rows) {
            Counters counters = writing.counters();
            long set = properties.columns.valueCount() + overlay.layOver(properties.columns, rows);
            if (written instanceof NewElement.NewRelationship relationship) {
                Column from = ends(rows, relationship.start(), starts, writing.context().reports());
                Column to = ends(rows, relationship.end(), ends, writing.context().reports());
                writing.writer().createRelationships(token, from, to, properties.columns, made);
                counters.add(Counter.RELATIONSHIPS_CREATED, rows.size());
            } else {
                writing.writer().createNodes(token, properties.columns, rows.size(), made);
                counters.add(Counter.NODES_CREATED, rows.size());
                counters.add(
                        Counter.LABELS_ADDED,
                        (long) rows.size() * writing.writer().tokens().labelSets().labels(token).length);
            }
            counters.add(Counter.PROPERTIES_SET, set);
        }

        /// Puts what a piece made in its rows of the whole batch.
        private void scatter(int from, int rows) {
            long[] words = all.start(made.kind(), rows);
            for (int i = 0; i < made.size(); i++) {
                words[names.rowNumber(from + i)] = made.words()[i];
                if (made.kind().hasExtraWord()) {
                    all.extraWords()[names.rowNumber(from + i)] = made.extraWords()[i];
                }
            }
        }

        /// Finds the label set, or the type.
        private void resolve(List<String> given) {
            if (given.equals(resolved)) {
                return;
            }
            Tokens tokens = writing.writer().tokens();
            if (written instanceof NewElement.NewNode) {
                token = LabelSets.EMPTY;
                for (String label : given) {
                    token = tokens.labelSets().change(token, tokens.labels().intern(label), true);
                }
            } else if (given.size() == 1) {
                token = tokens.types().intern(given.getFirst());
            } else {
                throw new WeftException(
                        ErrorCode.SYNTAX,
                        "A relationship needs exactly one type, but was given " + ValueText.brief(given) + ".");
            }
            resolved = given;
        }
    }
}
