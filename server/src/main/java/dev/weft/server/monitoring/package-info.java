/// What an operator watches: `/health`, `/metrics` and the log.
///
/// Statements pay for no metric here. The database keeps a few counters of its own, and [Metrics] turns its
/// [dev.weft.api.Status] into Prometheus's model at each scrape, so that library is not even loaded until the first.
///
/// Weft logs through [System.Logger]. That and every library end in `java.util.logging`, which [Logs] sets up when the
/// first logger is asked for.
@NullMarked
package dev.weft.server.monitoring;

import org.jspecify.annotations.NullMarked;
