/// What kinds of node and relationship the graph has, which `db.schema.*` and `apoc.meta.*` present in their own ways.
///
/// A [Survey] passes over the graph and keeps a [Tally] for each kind. A [SchemaPicture] draws the kinds as a graph.
@NullMarked
package dev.weft.cypher.procedure.survey;

import org.jspecify.annotations.NullMarked;
