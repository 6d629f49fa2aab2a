package dev.weft.engine.value;

/// Marks a `Map` whose entries lie in a structure that many share, so that it takes next to no memory itself.
public interface MapView {}
