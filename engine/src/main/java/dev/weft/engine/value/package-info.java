/// Cypher's values, as plain Java objects.
///
/// | Cypher | Java |
/// |---|---|
/// | BOOLEAN, INTEGER, FLOAT, STRING, bytes | `Boolean`, `Long`, `Double`, `String`, `byte[]` |
/// | DATE, LOCAL TIME, ZONED TIME | `LocalDate`, `LocalTime`, `OffsetTime` |
/// | LOCAL DATETIME, ZONED DATETIME | `LocalDateTime`, `ZonedDateTime` |
/// | DURATION, POINT | [CypherDuration], [Point] |
/// | LIST, MAP | `List`, and `Map` with `String` keys; neither is changed once made |
/// | NODE, RELATIONSHIP, PATH | [NodeRef], [RelationshipRef], [PathRef]: ids, read through a transaction |
///
/// Objects are the general form. Rows in bulk travel in typed columns, which box a value only when asked.
///
/// Since no value changes, values can share storage: an [ArrayMap] shares its keys, and a [SharedList] its elements.
@NullMarked
package dev.weft.engine.value;

import org.jspecify.annotations.NullMarked;
