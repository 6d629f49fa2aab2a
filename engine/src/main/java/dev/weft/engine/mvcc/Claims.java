package dev.weft.engine.mvcc;

import dev.weft.engine.value.ValueText;

import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayList;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The keys that MERGEs are creating, so that two transactions which both find nothing don't both create.
///
/// A claim lasts until every transaction sees its owner's commit. A transaction that claims very many keys of one scope
/// takes the whole scope instead, which costs no memory and makes the other MERGEs there wait.
public final class Claims {
    private static final int MOST_KEYS = 1 << 16;
    private static final int SCOPE_BYTES = 96;
    private static final int KEY_BYTES = 56;

    /// The claims on one label or relationship type, as their owners' stamps.
    private static final class Scope {
        final Long2LongHashMap byKey = new Long2LongHashMap(RecordTable.NO_RIVAL);
        final LongArrayList whole = new LongArrayList();
    }

    private final Map<String, Scope> scopes = new HashMap<>();

    public Holder newHolder(TransactionState transaction, Contention contention) {
        return new Holder(transaction, contention);
    }

    /// One transaction's claims, for any of its threads.
    public final class Holder {
        private final TransactionState transaction;
        private final Contention contention;
        private final long stamp;
        private final Map<String, LongArrayList> keysByScope = new HashMap<>();
        private volatile Set<String> soleIn = Set.of();

        private Holder(TransactionState transaction, Contention contention) {
            this.transaction = transaction;
            this.contention = contention;
            this.stamp = transaction.stamp();
        }

        public void claim(String scope, long[] keys, int count) {
            contention.await(
                    () -> tryClaim(scope, keys, count), () -> "what MERGE would create for " + ValueText.name(scope));
        }

        /// Whether this has the whole scope, and nobody whom it can't see has anything there. Nobody can get anything
        /// either, so its further keys need no claim.
        public boolean isSoleIn(String scope) {
            return soleIn.contains(scope);
        }

        /// About how much heap the claims take until they are released.
        public long bytes() {
            synchronized (Claims.this) {
                long bytes = 0;
                for (LongArrayList held : keysByScope.values()) {
                    bytes += SCOPE_BYTES + (long) held.size() * KEY_BYTES;
                }
                return bytes;
            }
        }

        /// Comes after the last claim, and gives what releases them all. That keeps nothing else of the transaction.
        public Runnable finish() {
            synchronized (Claims.this) {
                String[] names = keysByScope.keySet().toArray(String[]::new);
                long[][] keys = new long[names.length][];
                int count = 0;
                for (LongArrayList held : keysByScope.values()) {
                    keys[count++] = held.toLongArray();
                }
                return new Release(stamp, names, keys);
            }
        }

        /// Takes all the keys, or none and returns the stamp of a rival.
        private long tryClaim(String name, long[] keys, int count) {
            synchronized (Claims.this) {
                Scope scope = scopes.computeIfAbsent(name, _ -> new Scope());
                LongArrayList held = keysByScope.computeIfAbsent(name, _ -> new LongArrayList());
                for (int i = 0; i < scope.whole.size() + count; i++) {
                    long owner = i < count ? scope.byKey.get(keys[i]) : scope.whole.getLong(i - count);
                    if (!transaction.latest().sees(owner)) {
                        return owner;
                    }
                }
                if (!scope.whole.containsLong(stamp)) {
                    take(name, scope, held, keys, count);
                }
                return RecordTable.NO_RIVAL;
            }
        }

        private void take(String name, Scope scope, LongArrayList held, long[] keys, int count) {
            if (held.size() + count > MOST_KEYS) {
                scope.whole.addLong(stamp);
                if (scope.byKey.values().stream().allMatch(transaction.latest()::sees)) {
                    soleIn = Stream.concat(soleIn.stream(), Stream.of(name)).collect(Collectors.toUnmodifiableSet());
                }
                return;
            }
            for (int i = 0; i < count; i++) {
                scope.byKey.put(keys[i], stamp);
                held.addLong(keys[i]);
            }
        }
    }

    private final class Release implements Runnable {
        private final long stamp;
        private final String[] names;
        private final long[][] keys;

        Release(long stamp, String[] names, long[][] keys) {
            this.stamp = stamp;
            this.names = names;
            this.keys = keys;
        }

        @Override
        public void run() {
            for (int i = 0; i < names.length; i++) {
                release(names[i], keys[i], stamp);
            }
        }
    }

    private synchronized void release(String name, long[] keys, long stamp) {
        Scope scope = scopes.get(name);
        if (scope != null) {
            for (long key : keys) {
                scope.byKey.remove(key, stamp);
            }
            scope.whole.removeLong(stamp);
            if (scope.byKey.isEmpty() && scope.whole.isEmpty()) {
                scopes.remove(name);
            }
        }
    }
}
