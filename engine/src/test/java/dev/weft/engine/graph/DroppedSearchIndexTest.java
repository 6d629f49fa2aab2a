package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.search.Hit;
import dev.weft.engine.search.SearchIndex;
import dev.weft.engine.search.Searchers;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;

class DroppedSearchIndexTest {
    /// A query may have found the index just before the drop, and read it only after the next commit.
    @Test
    void aLateReaderSeesNoCommitFromAfterTheDrop() {
        try (Fixture fixture = new Fixture();
                WorkingMemory memory = new WorkingMemory(fixture.graph.memory)) {
            Rule rule =
                    new Rule(RuleKind.FULLTEXT, new Subject(EntityKind.NODE, "N", List.of("t"))).configured(Map.of());
            fixture.define(rule);
            GraphTransaction creator = fixture.beginWriting();
            NodeRef node = fixture.createNode(creator, "N", Map.of("t", "old"));
            Definition definition = creator.definitions().getLast();
            creator.commit();

            Cancellation cancellation = new Cancellation();
            TransactionState reader = fixture.graph.transactions.begin(Intent.READ, cancellation);
            SearchIndex index = requireNonNull(fixture.graph.searchIndexes.find(definition));
            fixture.run(transaction -> transaction.editSchema().apply(new Edit.DropRule(rule), null));
            fixture.run(transaction -> fixture.set(transaction, node, Map.of("t", "new")));

            try (Searchers searchers = new Searchers(reader, cancellation)) {
                assertThat(searchers.of(index, true, null).matching("old", null, 10, new Holding(memory)))
                        .map(Hit::entity)
                        .containsExactly(node);
            } finally {
                fixture.graph.transactions.end(reader, null, false);
            }
        }
    }
}
