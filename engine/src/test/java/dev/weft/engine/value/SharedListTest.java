package dev.weft.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

class SharedListTest {
    private record Pair(List<?> shared, List<?> copy) {}

    @Test
    void noListChangesWhateverIsMadeFromIt() {
        SplittableRandom random = new SplittableRandom(1);
        List<Pair> made = new ArrayList<>(List.of(new Pair(List.of(), List.of())));
        for (long step = 0; step < 3000; step++) {
            // Mostly the latest, which grows in place, but also those whose room is taken.
            Pair base = made.get(Math.max(0, made.size() - 1 - random.nextInt(8) / 5 * random.nextInt(6)));
            List<Long> more = Collections.nCopies(random.nextInt(4), step);
            int from = Math.min(base.copy.size(), random.nextInt(3));
            int to = Math.max(from, base.copy.size() - random.nextInt(3));
            made.add(
                    switch (random.nextInt(3)) {
                        case 0 -> new Pair(SharedList.join(base.shared, more), joined(base.copy, more));
                        case 1 -> new Pair(SharedList.join(more, base.shared), joined(more, base.copy));
                        default ->
                                new Pair(
                                        SharedList.slice(base.shared, from, to),
                                        List.copyOf(base.copy.subList(from, to)));
                    });
        }
        assertThat(made.getLast().shared).isInstanceOf(SharedList.class);
        assertThat(made).allMatch(pair -> pair.copy.equals(pair.shared));
    }

    @Test
    void aListThatKeepsGrowingIsRarelyCopied() {
        List<?> list = List.of();
        Set<Object> arrays = Collections.newSetFromMap(new IdentityHashMap<>());
        for (long step = 0; step < 20_000; step++) {
            list = step % 3 == 0 ? SharedList.join(List.of(step), list) : SharedList.join(list, List.of(step));
            if (list instanceof SharedList shared) {
                arrays.add(shared.whole());
            }
        }
        assertThat(arrays).hasSizeBetween(1, 30);
    }

    @Test
    void smallSlicesAreCopiedUntilThatCostsMoreThanTheWhole() {
        List<?> list = SharedList.of(Collections.nCopies(1000, 1L));
        List<Integer> kept =
                Stream.generate(() -> ((SharedList) SharedList.slice(list, 0, 250)).whole().size()).limit(5).toList();
        assertThat(kept).containsExactly(250, 250, 250, 250, 1000);
    }

    private static List<?> joined(List<?> left, List<?> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}
