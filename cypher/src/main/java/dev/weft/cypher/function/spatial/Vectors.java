package dev.weft.cypher.function.spatial;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.util.List;

/// Similarity of lists of numbers, in 32-bit floats: the precision that embeddings are made and indexed in.
public final class Vectors {
    private Vectors() {}

    public static double cosine(float[] a, float[] b) {
        checkDimensions(a, b);
        double product = 0;
        double aSquared = 0;
        double bSquared = 0;
        for (int i = 0; i < a.length; i++) {
            double x = a[i];
            double y = b[i];
            product += x * y;
            aSquared += x * x;
            bSquared += y * y;
        }
        if (aSquared == 0 || bSquared == 0) {
            throw invalid("A vector of zeros has no direction, and so no cosine similarity.");
        }
        return (float) Math.clamp((1 + product / Math.sqrt(aSquared * bSquared)) / 2, 0, 1);
    }

    public static double euclidean(float[] a, float[] b) {
        checkDimensions(a, b);
        double squaredDistance = 0;
        for (int i = 0; i < a.length; i++) {
            double difference = (double) a[i] - b[i];
            squaredDistance += difference * difference;
        }
        return (float) (1 / (1 + squaredDistance));
    }

    /// Fails unless it has at least one number, and nothing else.
    public static float[] toFloats(List<?> vector) {
        if (vector.isEmpty()) {
            throw invalid("A vector must have at least 1 dimension.");
        }
        float[] floats = new float[vector.size()];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = coordinate(vector, i);
        }
        return floats;
    }

    private static void checkDimensions(float[] a, float[] b) {
        if (a.length != b.length) {
            throw invalid(
                    "Vectors must have the same number of dimensions, but have " + a.length + " and " + b.length + ".");
        }
    }

    private static float coordinate(List<?> vector, int index) {
        if (vector.get(index) instanceof Number number && Float.isFinite(number.floatValue())) {
            return number.floatValue();
        }
        throw invalid("A vector must hold finite numbers, but has " + ValueText.describe(vector.get(index)) + ".");
    }

    private static WeftException invalid(String problem) {
        return new WeftException(ErrorCode.ARGUMENT, problem);
    }
}
