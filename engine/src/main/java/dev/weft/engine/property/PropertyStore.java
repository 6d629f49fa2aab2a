package dev.weft.engine.property;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.packet.Numbered;
import dev.weft.engine.record.Header;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/// What all the properties of a database share: the pool of buffers, the shapes and the dictionaries.
public final class PropertyStore {
    private static final int MOST_DICTIONARY_ENTRIES = 1 << 20;

    final BlockPool buffers;
    final Shapes shapes = new Shapes();
    final LargeValues largeValues;

    private final BlockPool dictionaryTexts;
    private final Map<Integer, Dictionary> dictionaries = new ConcurrentHashMap<>();
    private final AtomicInteger dictionaryBudget = new AtomicInteger(MOST_DICTIONARY_ENTRIES);

    public PropertyStore(MemoryAccountant memory) {
        buffers = memory.pool(MemoryUse.PROPERTIES);
        largeValues = new LargeValues(buffers);
        dictionaryTexts = memory.pool(MemoryUse.DICTIONARIES);
    }

    /// The address of a version's buffer, or 0 if it has none.
    public long bufferOf(long header, long values) {
        return shapes.get(Header.shape(header)).inline ? 0 : values;
    }

    /// Frees what a version holds outside its record.
    public void free(long header, long values) {
        long buffer = bufferOf(header, values);
        if (buffer != 0) {
            largeValues.releaseAll(shapes.get(Header.shape(header)), buffer);
            buffers.free(buffer);
        }
    }

    public Numbered shapeTable() {
        return new ShapeTable(shapes);
    }

    /// The keys that have a dictionary.
    public Set<Integer> dictionaryKeys() {
        return Collections.unmodifiableSet(dictionaries.keySet());
    }

    /// Changes before any new entry of any dictionary can be used.
    public int dictionaryVersion() {
        return dictionaryBudget.get();
    }

    public Numbered dictionaryTable(int key) {
        return dictionary(key);
    }

    Dictionary dictionary(int key) {
        Dictionary known = dictionaries.get(key);
        return known != null
                ? known
                : dictionaries.computeIfAbsent(key, _ -> new Dictionary(dictionaryTexts, dictionaryBudget));
    }
}
