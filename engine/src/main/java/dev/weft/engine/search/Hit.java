package dev.weft.engine.search;

import dev.weft.engine.value.EntityRef;

/// An entity that a search has found. The higher its score, the better it fits.
public record Hit(EntityRef entity, double score) {}
