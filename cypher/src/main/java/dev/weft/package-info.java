/// Weft, embedded. [Weft] opens a database, and [dev.weft.api] has the types that work with one.
///
/// ```java
/// try (Database graph = Weft.inMemory()) {
///     graph.query("CREATE (:Planet {name: $name})", Map.of("name", "Mars"));
///     for (Row row : graph.query("MATCH (p:Planet) RETURN p.name AS name")) {
///         IO.println(row.getString("name"));
///     }
/// }
/// ```
///
/// The JVM needs `--enable-native-access=ALL-UNNAMED`, since the graph is kept off the heap.
@NullMarked
package dev.weft;

import org.jspecify.annotations.NullMarked;
