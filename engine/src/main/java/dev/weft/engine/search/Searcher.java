package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.heap.Holding;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.Setting;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/// One index as one view of a transaction sees it. Any of the transaction's threads may search.
public final class Searcher implements AutoCloseable {
    private interface Search {
        void run(IndexReader reader, Ranking ranking) throws IOException;
    }

    private final SearchIndex index;
    private final View view;
    private final Cancellation cancellation;
    private final DirectoryReader shared;

    /// Searches hold it shared, and a change to what they read holds it alone.
    private final ReadWriteLock access = new ReentrantReadWriteLock();

    /// The entities whose shared documents are not known to be right, and that have not been seen to.
    private final IdSet doubtful;

    private List<Masked> masked = List.of();
    private @Nullable Segments own;
    private @Nullable DirectoryReader ownReader;
    private IndexReader whole;

    /// Waits until the index has what the snapshot sees. `snapshot` is how many writers had ended by then.
    Searcher(SearchIndex index, View view, long snapshot, Cancellation cancellation) {
        this.index = index;
        this.view = view;
        this.cancellation = cancellation;
        this.shared = index.acquire(snapshot, cancellation);
        this.whole = shared;
        this.doubtful = index.backlog.changedAfter(snapshot); // Only now, so that it has all that `shared` has.
    }

    /// Of a vector index: about the `most` nearest, nearest first.
    public Stream<Hit> nearest(float[] vector, long most, Holding holding) {
        VectorContent content = new VectorContent(index.definition.rule());
        float[] target = content.target(vector);
        return rank(most, holding, (reader, ranking) -> content.search(reader, target, ranking, cancellation));
    }

    /// Of a full-text index: the `most` best matches, best first. With no `analyzer`, the query gets the index's.
    public Stream<Hit> matching(String text, @Nullable String analyzer, long most, Holding holding) {
        Rule rule = index.definition.rule();
        String name = analyzer != null ? analyzer : (String) requireNonNull(rule.settings().get(Setting.ANALYZER));
        TextQuery query = new TextQuery(text, rule.subject().keys(), name, holding, cancellation);
        return rank(most, holding, query::search);
    }

    @Override
    public void close() {
        Segments.release(shared);
        if (ownReader != null) {
            Segments.release(ownReader);
        }
        if (own != null) {
            own.close();
        }
    }

    /// Comes before each search, on one thread at a time, with what the transaction has touched since the last.
    void follow(IdSet touched) {
        doubtful.addAll(touched);
        if (doubtful.isEmpty()) {
            return;
        }
        Lock lock = cancellation.acquire(access.writeLock());
        try {
            if (own == null) {
                own = new Segments(index, new OffHeapDirectory(index.store.memory()), () -> {});
                masked = shared.leaves().stream().map(leaf -> new Masked(leaf.reader())).toList();
            }
            List<IndexReader> parts = new ArrayList<>(masked);
            for (Masked leaf : masked) {
                leaf.hide(doubtful, cancellation);
            }
            while (!doubtful.isEmpty()) {
                cancellation.check();
                own.update(doubtful, view, cancellation);
            }
            if (ownReader != null) {
                Segments.release(ownReader);
            }
            ownReader = own.acquire();
            parts.add(ownReader);
            whole = new MultiReader(parts.toArray(IndexReader[]::new)); // Never closed, as that would close its parts.
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            lock.unlock();
        }
    }

    private Stream<Hit> rank(long most, Holding holding, Search search) {
        if (most == 0) {
            return Stream.empty();
        }
        Ranking ranking = new Ranking(most, holding);
        Lock lock = cancellation.acquire(access.readLock());
        try {
            search.run(whole, ranking);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            lock.unlock();
        }
        return ranking.hits(index.scope);
    }
}
