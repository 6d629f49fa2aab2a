/// The procedures of APOC that importers, frameworks and everyday queries call. [Apoc] lists them, and is loaded only
/// when one is named.
///
/// [ApocCreate] is declared as clauses. [ApocMerge] and [NodeMerging] run statements in their caller's transaction, and
/// [ApocPeriodic] in transactions of its own. Only [ApocMerge] writes names from the data into a statement's text, and
/// it quotes each; every value goes in a parameter. [ApocPath] only reads, through a [PathExpander].
@NullMarked
package dev.weft.cypher.procedure.apoc;

import org.jspecify.annotations.NullMarked;
