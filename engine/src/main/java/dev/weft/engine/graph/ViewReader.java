package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

final class ViewReader implements GraphReader {
    private static final int FEWEST_ROWS_KEPT = 32;

    private record Kept(Object moment, Column entities, Records versions) {}

    private final Graph graph;
    private final View view;
    private final PropertyDecoder decoder;
    private final LabelFilter filter;
    private final Records records = new Records();
    private @Nullable Kept kept;
    private @Nullable WholeEntities whole;

    ViewReader(Graph graph, View view) {
        this.graph = graph;
        this.view = view;
        this.filter = new LabelFilter(graph.tokens.labelSets());
        this.decoder = new PropertyDecoder(graph.properties);
    }

    /// Reads the version of each entity into `records`. Null rows are absent, and no other may be.
    static void load(Graph graph, View view, Column entities, Records records) {
        RecordTable table = entities.kind() == ColumnKind.NODE ? graph.nodes : graph.relationships;
        table.read(view, records.setIds(entities));
        if (!entities.hasNulls() && !Header.isAbsent(records.headers[0] | records.differingBits())) {
            return;
        }
        for (int row = 0; row < records.size; row++) {
            if (entities.isNull(row)) {
                records.headers[row] = Header.ABSENT;
            } else if (Header.isAbsent(records.headers[row])) {
                throw Missing.entity(entities.kind(), records.ids[row]);
            }
        }
    }

    @Override
    public void readProperty(Column entities, String key, Column out) {
        int token = graph.tokens.keys().find(key);
        if (view.isWriting() || !graph.columns.tryRead(view, entities, token, records, decoder, out)) {
            decoder.read(versionsOf(entities), token, out);
        }
    }

    @Override
    public void hasLabel(Column entities, String label, Column out) {
        long[] truths = out.start(ColumnKind.BOOLEAN, entities.size());
        if (entities.kind() == ColumnKind.NODE) {
            graph.nodes.read(view, records.setIds(entities));
            testLabel(graph.tokens.labels().find(label), truths);
        } else {
            int type = graph.tokens.types().find(label);
            for (int row = 0; row < entities.size(); row++) {
                truths[row] = Pair.high(entities.words()[row]) == type ? 1 : 0;
            }
        }
        out.setNullsOf(entities);
    }

    @Override
    public void readLabels(Column nodes, Column out) {
        whole().readLabels(versionsOf(nodes), out);
    }

    @Override
    public void readTypes(Column relationships, Column out) {
        whole().readTypes(relationships, out);
    }

    @Override
    public void readKeys(Column entities, Column out) {
        whole().readKeys(versionsOf(entities), out);
    }

    @Override
    public void readProperties(Column entities, Column out) {
        whole().readProperties(versionsOf(entities), out);
    }

    @Override
    public @Nullable Object property(EntityRef entity, String key) {
        Column value = new Column();
        readProperty(Column.of(entity), key, value);
        return value.get(0);
    }

    @Override
    public Map<String, Object> properties(EntityRef entity) {
        load(graph, view, Column.of(entity), records);
        EntityData data = new EntityData();
        data.readProperties(records, decoder, graph.tokens);
        return data.properties();
    }

    @Override
    public List<String> possibleKeys(Column entities) {
        return Arrays.stream(decoder.keys(versionsOf(entities))).mapToObj(graph.tokens.keys()::name).toList();
    }

    @Override
    public void read(EntityRef entity, EntityData out) {
        boolean isNode = entity instanceof NodeRef;
        (isNode ? graph.nodes : graph.relationships).read(view, records.resize(0).add(entity.id(), 0, 0));
        if (Header.isAbsent(records.headers[0])) {
            out.clear();
            return;
        }
        if (isNode) {
            out.readLabels(Header.labelSet(records.headers[0]), graph.tokens);
        }
        out.readProperties(records, decoder, graph.tokens);
    }

    @Override
    public List<String> labels(NodeRef node) {
        load(graph, view, Column.of(node), records);
        return labelNames(Header.labelSet(records.headers[0]), graph.tokens);
    }

    static List<String> labelNames(int labelSet, Tokens tokens) {
        List<String> names = new ArrayList<>();
        for (int label : tokens.labelSets().labels(labelSet)) {
            names.add(tokens.labels().name(label));
        }
        return Collections.unmodifiableList(names);
    }

    @Override
    public String type(RelationshipRef relationship) {
        return graph.tokens.types().name(relationship.type());
    }

    @Override
    public @Nullable Object moment() {
        return view.moment();
    }

    @Override
    public boolean exists(EntityRef entity) {
        return (entity instanceof NodeRef ? graph.nodes : graph.relationships).isVisible(view, entity.id());
    }

    private WholeEntities whole() {
        if (whole == null) {
            whole = new WholeEntities(graph.tokens, decoder);
        }
        return whole;
    }

    /// A batch is read once for all its properties, unless the transaction may change them in between.
    private Records versionsOf(Column entities) {
        Object moment = moment();
        if (moment == null || entities.size() < FEWEST_ROWS_KEPT || entities.hasNulls()) {
            load(graph, view, entities, records);
            return records;
        }
        Kept last = kept;
        if (last == null || !last.moment.equals(moment)) {
            last = new Kept(moment, new Column(), new Records());
            kept = last;
        }
        Column known = last.entities;
        if (known.kind() != entities.kind()
                || !Arrays.equals(entities.words(), 0, entities.size(), known.words(), 0, known.size())) {
            known.clear();
            load(graph, view, entities, last.versions);
            known.copy(entities);
        }
        return last.versions;
    }

    private void testLabel(int label, long[] truths) {
        filter.lookFor(label);
        if (Header.labelSet(records.differingBits()) == 0) {
            Arrays.fill(truths, 0, records.size, filter.accepts(Header.labelSet(records.headers[0])) ? 1 : 0);
            return;
        }
        for (int row = 0; row < records.size; row++) {
            truths[row] = filter.accepts(Header.labelSet(records.headers[row])) ? 1 : 0;
        }
    }
}
