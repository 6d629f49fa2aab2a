package dev.weft.cypher.procedure.survey;

import dev.weft.cypher.function.apoc.ApocTypes;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.CypherDuration;

import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/// What a [Survey] has found of one kind of node or relationship.
public final class Tally {
    /// Roughly what a tally or a property takes, with its place in a map.
    static final int ENTRY_BYTES = 300;

    private static final int FEW_MEMBERS = 8;
    private static final int MOST_LAYOUTS = 1024;

    public static final class Property {
        /// How many of the members that were read have it.
        long holders;

        /// For each of Neo4j's value classes that it has had, APOC's name for the type.
        final SortedMap<String, String> types = new TreeMap<>();

        List<String> classNames() {
            return List.copyOf(types.keySet());
        }

        /// APOC has room for one.
        public String apocType() {
            return types.firstEntry().getValue();
        }

        public boolean isList() {
            return apocType().equals("LIST");
        }
    }

    public long members;

    /// How many of the members have had their properties read.
    public long read;

    public final Map<String, Property> properties = new LinkedHashMap<>();

    /// What the members have whose layouts have been seen. Only a kind with many members keeps these.
    private @Nullable Long2ObjectHashMap<Property[]> byLayout;

    /// Counts a member without reading it, if one with its layout has been read.
    boolean tryAddLike(long layout) {
        Property[] held = byLayout == null ? null : byLayout.get(layout);
        if (held == null) {
            return false;
        }
        read++;
        for (Property property : held) {
            property.holders++;
        }
        return true;
    }

    /// @param layout 0 if it says nothing of other members
    void addProperties(Map<String, Object> ofMember, long layout, Holding holding) {
        read++;
        int known = properties.size();
        Property[] held = new Property[ofMember.size()];
        int next = 0;
        for (Map.Entry<String, Object> entry : ofMember.entrySet()) {
            Property property = properties.computeIfAbsent(entry.getKey(), _ -> new Property());
            property.holders++;
            property.types.putIfAbsent(className(entry.getValue()), ApocTypes.of(entry.getValue()));
            held[next++] = property;
        }
        holding.addValueBytes((long) ENTRY_BYTES * (properties.size() - known));
        if (layout != 0 && read > FEW_MEMBERS) {
            byLayout = byLayout != null ? byLayout : new Long2ObjectHashMap<>();
            if (byLayout.size() < MOST_LAYOUTS) {
                byLayout.put(layout, held);
                holding.addValueBytes(ENTRY_BYTES);
            }
        }
    }

    void add(Tally other) {
        members += other.members;
        read += other.read;
        other.properties.forEach(
                (key, theirs) -> {
                    Property ours = properties.computeIfAbsent(key, _ -> new Property());
                    ours.holders += theirs.holders;
                    ours.types.putAll(theirs.types);
                });
    }

    /// A row for each property, or one with nulls if there is none: `start`, the key, its classes, and then `end`.
    public List<List<?>> rows(List<?> start, BiFunction<@Nullable String, Long, List<?>> end) {
        List<List<?>> rows = new ArrayList<>();
        if (properties.isEmpty()) {
            rows.add(join(start, Arrays.asList(null, null), end.apply(null, 0L)));
        }
        properties.forEach(
                (key, property) ->
                        rows.add(join(start, List.of(key, property.classNames()), end.apply(key, property.holders))));
        return rows;
    }

    /// As in ``:`A`:`B` ``.
    public static String title(List<String> names) {
        return names.stream().map(name -> ":`" + name + "`").collect(Collectors.joining());
    }

    private static List<?> join(List<?> start, List<?> middle, List<?> end) {
        List<@Nullable Object> row = new ArrayList<>(start.size() + middle.size() + end.size());
        row.addAll(start);
        row.addAll(middle);
        row.addAll(end);
        return row;
    }

    /// Tools expect the names of Neo4j's value classes, not those of Cypher's types.
    private static String className(Object value) {
        return switch (value) {
            case byte[] _ -> "ByteArray";
            case List<?> list -> (list.isEmpty() ? "String" : className(list.getFirst())) + "Array";
            case ZonedDateTime _ -> "DateTime";
            case OffsetTime _ -> "Time";
            case LocalDate _ -> "Date";
            case CypherDuration _ -> "Duration";
            default -> value.getClass().getSimpleName();
        };
    }
}
