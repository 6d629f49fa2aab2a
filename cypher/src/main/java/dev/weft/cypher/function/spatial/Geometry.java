package dev.weft.cypher.function.spatial;

import dev.weft.engine.value.CoordinateSystem;
import dev.weft.engine.value.Point;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Measures between points. Points of different coordinate systems have no measure, and give null.
public final class Geometry {
    /// In metres. The Earth is taken for a sphere of its radius at the equator.
    private static final double EARTH_RADIUS = 6_378_140;

    // A computed distance may fall a little short of the true one.
    private static final double ROUNDING_MARGIN = 1 + 1e-6;
    private static final double LEAST_REACH = 1e-7;

    private Geometry() {}

    /// In metres along a great circle for geographic points, and in a straight line for others.
    public static @Nullable Double distance(Point a, Point b) {
        if (a.srid() != b.srid()) {
            return null;
        }
        double rise = a.is3d() ? b.z() - a.z() : 0;
        if (!isGeographic(a)) {
            return Math.sqrt(square(b.x() - a.x()) + square(b.y() - a.y()) + square(rise));
        }
        double meanHeight = a.is3d() ? (a.z() + b.z()) / 2 : 0;
        return Math.hypot((EARTH_RADIUS + meanHeight) * centralAngle(a, b), rise);
    }

    /// A geographic box whose left edge is east of its right edge crosses the 180th meridian.
    public static @Nullable Boolean withinBox(Point point, Point lowerLeft, Point upperRight) {
        if (point.srid() != lowerLeft.srid() || point.srid() != upperRight.srid()) {
            return null;
        }
        boolean crosses = isGeographic(point) && lowerLeft.x() > upperRight.x();
        boolean withinX =
                crosses
                        ? point.x() >= lowerLeft.x() || point.x() <= upperRight.x()
                        : within(point.x(), lowerLeft.x(), upperRight.x());
        return withinX
                && within(point.y(), lowerLeft.y(), upperRight.y())
                && (!point.is3d() || within(point.z(), lowerLeft.z(), upperRight.z()));
    }

    /// The lower left and the upper right corner of a box that has every point within a distance of `centre`, but for
    /// their heights.
    public static List<Point> boxAround(Point centre, double distance) {
        double reach = distance * ROUNDING_MARGIN + LEAST_REACH;
        double width = reach;
        if (isGeographic(centre)) {
            // No point in reach is lower than this, where a metre spans the widest angle.
            double radius = EARTH_RADIUS + (centre.is3d() ? centre.z() - reach : 0);
            reach = radius > 0 ? Math.toDegrees(reach / radius) : Double.POSITIVE_INFINITY;
            double furthestLatitude = Math.abs(centre.y()) + reach;
            width = furthestLatitude < 90 ? reach / Math.cos(Math.toRadians(furthestLatitude)) : 360;
            width = Math.abs(centre.x()) + width < 180 ? width : 360;
        }
        return List.of(
                new Point(centre.srid(), centre.x() - width, centre.y() - reach, centre.z()),
                new Point(centre.srid(), centre.x() + width, centre.y() + reach, centre.z()));
    }

    /// The corners of a box that has all that [#withinBox] finds, and does not cross the 180th meridian.
    public static List<Point> boxAround(Point lowerLeft, Point upperRight) {
        boolean crosses = isGeographic(lowerLeft) && lowerLeft.x() > upperRight.x();
        return List.of(
                new Point(lowerLeft.srid(), crosses ? -180 : lowerLeft.x(), lowerLeft.y(), lowerLeft.z()),
                new Point(lowerLeft.srid(), crosses ? 180 : upperRight.x(), upperRight.y(), lowerLeft.z()));
    }

    /// The haversine formula, which stays accurate for points close together.
    private static double centralAngle(Point a, Point b) {
        double latitudeA = Math.toRadians(a.y());
        double latitudeB = Math.toRadians(b.y());
        double longitudes = Math.toRadians(b.x()) - Math.toRadians(a.x());
        double haversine =
                Math.min(
                        1,
                        square(Math.sin((latitudeB - latitudeA) / 2))
                                + Math.cos(latitudeA) * Math.cos(latitudeB) * square(Math.sin(longitudes / 2)));
        return 2 * Math.atan2(Math.sqrt(haversine), Math.sqrt(1 - haversine));
    }

    private static boolean isGeographic(Point point) {
        return CoordinateSystem.withSrid(point.srid()).isGeographic();
    }

    private static boolean within(double value, double low, double high) {
        return low <= value && value <= high;
    }

    private static double square(double value) {
        return value * value;
    }
}
