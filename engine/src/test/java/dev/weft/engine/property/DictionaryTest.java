package dev.weft.engine.property;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.column.Column;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryAccountant;

import org.agrona.collections.LongHashSet;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

final class DictionaryTest {
    @Test
    void everyCodeStandsForItsText() {
        SplittableRandom random = new SplittableRandom(1);
        // Texts of every length that differ only near their ends, and some that are each other's prefixes.
        List<String> texts = new ArrayList<>();
        for (int length = 0; length < Dictionary.LONGEST_TEXT - 1; length++) {
            for (String end : List.of("", "\0", "a", "b", "ab", "é")) {
                texts.add("x".repeat(length) + end);
            }
        }
        try (MemoryAccountant memory = new MemoryAccountant(1L << 30)) {
            Dictionary dictionary = new PropertyStore(memory).dictionary(1);
            Column column = new Column();
            Column codes = new Column();

            Set<String> seen = new HashSet<>();
            for (int batch = 1; batch <= 20; batch++) {
                column.clear();
                column.append("x");
                seen.add("x");
                for (int row = 1; row < 500; row++) {
                    String text = texts.get(random.nextInt(texts.size() * batch / 20));
                    column.append(row % 50 == 0 ? null : text);
                    seen.add(row % 50 == 0 ? "x" : text);
                }
                assertThat(dictionary.encode(column, codes, new LongHashSet())).isTrue();
                for (int row = 0; row < column.size(); row++) {
                    if (!column.isNull(row)) {
                        long entry = dictionary.entries()[(int) codes.words()[row]];
                        byte[] text = new byte[Dictionary.length(entry)];
                        Memory.read(Dictionary.address(entry), text, 0, text.length);
                        assertThat(new String(text, UTF_8)).isEqualTo(column.get(row));
                    }
                }
                assertThat(dictionary.size()).isEqualTo(seen.size());
            }
        }
    }
}
