package dev.weft.engine.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

import java.util.stream.IntStream;

class BacklogTest {
    private static final int COMMITS = 70_000;

    @Test
    void theOldestCommitsBehindALongReaderAreKeptAsOneAndNoneIsLost() {
        Backlog backlog = new Backlog();
        for (int commit = 1; commit <= COMMITS; commit++) {
            IdSet ids = new IdSet();
            ids.add(commit);
            backlog.add(commit, ids);
        }
        backlog.forget(1);
        assertThat(backlog.changedAfter(1000).size()).as("those before it too").isEqualTo(COMMITS);
        assertThat(backlog.changedAfter(COMMITS - 2).stream()).containsExactly(COMMITS - 1, COMMITS);
        IntStream.rangeClosed(2, COMMITS).forEach(backlog::forget);
        assertThat(backlog.changedAfter(0).isEmpty()).isTrue();
    }
}
