package dev.weft.engine.index;

import dev.weft.engine.mvcc.View;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

/// Who wants a [Follower], and the threads that may help to build it.
public record Reader(View view, Workers workers, Cancellation cancellation) {}
