package dev.weft.cypher.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Pair;
import dev.weft.engine.value.Equality;

import org.junit.jupiter.api.Test;

import java.util.HashSet;
import java.util.Set;

class RoutingTest {
    /// A table places a key by the top bits of its hash, and is quadratic if a partition has few values of those.
    @Test
    void theKeysOfOnePartitionSpreadOverATable() {
        long hub = 7;
        Set<Long> ofNodes = new HashSet<>();
        Set<Long> ofPairs = new HashSet<>();
        for (long key = 0; key < 1 << 18; key++) {
            if (Routing.partitionOf(Equality.hash(key), 256) == 0) {
                ofNodes.add(Equality.hash(key) >>> 58);
            }
            if (Routing.partitionOf(Equality.hash(hub) + Equality.hash(key), 256) == 0) {
                ofPairs.add(Equality.hash(Pair.of((int) hub, (int) key)) >>> 58);
            }
        }
        assertThat(ofNodes).hasSize(64);
        assertThat(ofPairs).hasSize(64);
    }
}
