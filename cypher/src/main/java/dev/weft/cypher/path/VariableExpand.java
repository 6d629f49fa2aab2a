package dev.weft.cypher.path;

import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.graph.GraphView;

/// A row for each trail from each input row's start node, in the order of the input. A trail may come back to a node,
/// but takes no relationship twice.
public final class VariableExpand extends PathStage {
    public VariableExpand(Operator input, Walk walk, GraphView graph, EvalContext context) {
        super(input, walk, new Trails(walk, new HopFilter(walk.excluded(), graph, context)), context);
    }
}
