package dev.weft.jmh.driver;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Session;

import java.util.random.RandomGenerator;

/// What some clients do over and over.
///
/// @param background what one more client does meanwhile, untimed
record Scenario(String name, int clients, Request request, @Nullable Request background) {
    interface Request {
        /// Reads the whole answer, and returns how many rows were read or written.
        long send(Session session, RandomGenerator random);
    }

    Scenario(String name, int clients, Request request) {
        this(name, clients, request, null);
    }
}
