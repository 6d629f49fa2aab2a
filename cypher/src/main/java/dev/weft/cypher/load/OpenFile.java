package dev.weft.cypher.load;

import java.util.concurrent.atomic.AtomicInteger;

/// A file that is open for as long as a [FileQueue] or any [FileShare] uses it.
final class OpenFile {
    final FileLoad load;
    private final AtomicInteger users = new AtomicInteger(1);

    OpenFile(FileLoad load) {
        this.load = load;
    }

    OpenFile retain() {
        users.incrementAndGet();
        return this;
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            load.close();
        }
    }
}
