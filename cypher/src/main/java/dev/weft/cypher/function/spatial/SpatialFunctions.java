package dev.weft.cypher.function.spatial;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Sizes;
import dev.weft.engine.value.Point;

import org.jspecify.annotations.Nullable;

import java.util.function.ToDoubleBiFunction;

/// The functions on points and on vectors.
public final class SpatialFunctions {
    private static final String SIMILARITY = "(a :: LIST<INTEGER | FLOAT>, b :: LIST<INTEGER | FLOAT>) :: FLOAT";

    private SpatialFunctions() {}

    public static void declare(Family family) {
        family.add(
                        "point",
                        "(input :: MAP) :: POINT",
                        "A point from x, y and z, or from longitude, latitude and height.",
                        call -> Points.of(call.entries(0)))
                .readingGraph();
        family.add(
                "point.distance",
                "(from :: POINT, to :: POINT) :: FLOAT",
                "The distance between two points, in metres if they are geographic.",
                SpatialFunctions::distance);
        family.add(
                "point.withinBBox",
                "(point :: POINT, lowerLeft :: POINT, upperRight :: POINT) :: BOOLEAN",
                "Whether a point lies in a box, edges included.",
                SpatialFunctions::withinBox);
        declareSimilarity(family, "cosine", "How alike two vectors' directions are, from 0 to 1.", Vectors::cosine);
        declareSimilarity(family, "euclidean", "How close two vectors are, from 0 to 1.", Vectors::euclidean);
    }

    private static void declareSimilarity(
            Family family, String name, String description, ToDoubleBiFunction<float[], float[]> similarity) {
        family.add(
                        "vector.similarity." + name,
                        SIMILARITY,
                        description,
                        call -> similarity.applyAsDouble(vector(call, 0), vector(call, 1)))
                .typedPerThread(_ -> new SimilarityKernel(similarity));
    }

    private static float[] vector(Call call, int index) {
        Sizes.checkList(call.list(index).size());
        return Vectors.toFloats(call.list(index));
    }

    private static @Nullable Double distance(Call call) {
        return call.value(0) instanceof Point from && call.value(1) instanceof Point to
                ? Geometry.distance(from, to)
                : null;
    }

    private static @Nullable Boolean withinBox(Call call) {
        if (call.value(0) instanceof Point point
                && call.value(1) instanceof Point lowerLeft
                && call.value(2) instanceof Point upperRight) {
            return Geometry.withinBox(point, lowerLeft, upperRight);
        }
        return null;
    }
}
