package dev.weft.cypher.function.spatial;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CoordinateSystem;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Locale;
import java.util.Map;

/// Building a point from a map, and reading its fields.
public final class Points {
    private Points() {}

    /// Null if any value in the map is.
    public static @Nullable Point of(Map<?, ?> map) {
        for (Object value : map.values()) {
            if (value == null) {
                return null;
            }
        }
        boolean geographic = !(map.containsKey("x") && map.containsKey("y"));
        if (geographic && !(map.containsKey("longitude") && map.containsKey("latitude"))) {
            throw invalid(
                    "A point needs either x and y, or longitude and latitude, but got " + ValueText.brief(map) + ".");
        }
        String third = geographic && !map.containsKey("z") ? "height" : "z";
        boolean is3d = map.containsKey(third);
        CoordinateSystem system = system(map, geographic, is3d);
        if (system.is3d() != is3d || (geographic && !system.isGeographic())) {
            throw invalid("The coordinates " + ValueText.brief(map) + " don't fit the system " + system + ".");
        }
        double x = coordinate(map, geographic ? "longitude" : "x");
        double y = coordinate(map, geographic ? "latitude" : "y");
        return system.point(x, y, is3d ? coordinate(map, third) : 0, is3d);
    }

    /// What `point.key` reads. Keys ignore letter case.
    public static Object component(Point point, String key) {
        CoordinateSystem system = CoordinateSystem.withSrid(point.srid());
        Object value =
                switch (key.toLowerCase(Locale.ROOT)) {
                    case "x" -> point.x();
                    case "y" -> point.y();
                    case "z" -> point.is3d() ? point.z() : null;
                    case "longitude" -> system.isGeographic() ? point.x() : null;
                    case "latitude" -> system.isGeographic() ? point.y() : null;
                    case "height" -> system == CoordinateSystem.WGS_84_3D ? point.z() : null;
                    case "crs" -> system.toString();
                    case "srid" -> (long) point.srid();
                    default -> null;
                };
        if (value == null) {
            throw invalid("A " + system + " point has no field " + ValueText.brief(key) + ".");
        }
        return value;
    }

    private static CoordinateSystem system(Map<?, ?> map, boolean geographic, boolean is3d) {
        Object name = map.get("crs");
        Object srid = map.get("srid");
        if (name == null && srid == null) {
            if (geographic) {
                return is3d ? CoordinateSystem.WGS_84_3D : CoordinateSystem.WGS_84;
            }
            return is3d ? CoordinateSystem.CARTESIAN_3D : CoordinateSystem.CARTESIAN;
        }
        if (name instanceof String text && srid == null) {
            return CoordinateSystem.named(text);
        }
        if (srid instanceof Long code && name == null) {
            return CoordinateSystem.withSrid(code);
        }
        throw invalid("A point takes either a STRING crs or an INTEGER srid, but got " + ValueText.brief(map) + ".");
    }

    private static double coordinate(Map<?, ?> map, String key) {
        if (map.get(key) instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw invalid(
                "A point's " + key + " must be a finite number, but is " + ValueText.describe(map.get(key)) + ".");
    }

    private static WeftException invalid(String problem) {
        return new WeftException(ErrorCode.ARGUMENT, problem);
    }
}
