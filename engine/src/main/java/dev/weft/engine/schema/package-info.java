/// What the schema says, apart from how it is kept.
///
/// A [Rule] is an index or a constraint: a [RuleKind] on a [Subject], which is some keys of the nodes with a label or
/// of the relationships of a type. A vector or full-text index also has [Setting]s. A [Definition] is a rule that is in
/// force, with its name. An [Edit] adds or removes one, and [Admission] decides whether a new one may stand beside the
/// others.
@NullMarked
package dev.weft.engine.schema;

import org.jspecify.annotations.NullMarked;
