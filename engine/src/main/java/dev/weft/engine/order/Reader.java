package dev.weft.engine.order;

import dev.weft.engine.mvcc.View;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

/// Who wants an index in order, and the threads that may help to build it.
public record Reader(View view, Workers workers, Cancellation cancellation) {}
