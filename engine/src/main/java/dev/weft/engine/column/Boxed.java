package dev.weft.engine.column;

/// A slice and the object that was made of it, kept for the next row that has that slice.
record Boxed(long slice, Object value) {}
