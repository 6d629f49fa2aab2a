package dev.weft.engine.value;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

/// The coordinate reference systems that a [Point] may be in.
public enum CoordinateSystem {
    CARTESIAN(7203, "cartesian"),
    CARTESIAN_3D(9157, "cartesian-3d"),
    WGS_84(4326, "wgs-84"),
    WGS_84_3D(4979, "wgs-84-3d");

    private static final CoordinateSystem[] ALL = values();

    private final int srid;
    private final String cypherName;

    CoordinateSystem(int srid, String cypherName) {
        this.srid = srid;
        this.cypherName = cypherName;
    }

    public static CoordinateSystem withSrid(long srid) {
        for (CoordinateSystem system : ALL) {
            if (system.srid == srid) {
                return system;
            }
        }
        throw unknown(Long.toString(srid));
    }

    public static CoordinateSystem named(String name) {
        for (CoordinateSystem system : ALL) {
            if (system.cypherName.equalsIgnoreCase(name)) {
                return system;
            }
        }
        throw unknown(name);
    }

    public int srid() {
        return srid;
    }

    public boolean isGeographic() {
        return this == WGS_84 || this == WGS_84_3D;
    }

    public boolean is3d() {
        return this == CARTESIAN_3D || this == WGS_84_3D;
    }

    /// A point whose coordinates have yet to be checked. A longitude is brought to within 180 degrees.
    ///
    /// @param z ignored unless `hasZ`
    public Point point(double x, double y, double z, boolean hasZ) {
        if (is3d() != hasZ) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "A point in " + this + " cannot have " + (hasZ ? 3 : 2) + " coordinates.");
        }
        if (!Double.isFinite(x) || !Double.isFinite(y) || (hasZ && !Double.isFinite(z))) {
            throw new WeftException(ErrorCode.ARGUMENT, "A point's coordinates must be finite.");
        }
        if (isGeographic() && Math.abs(y) > 90) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "A latitude must be from -90 to 90, but got " + y + ". Are longitude and latitude swapped?");
        }
        boolean wraps = isGeographic() && Math.abs(x) > 180;
        return new Point(srid, wraps ? Math.IEEEremainder(x, 360) : x, y, hasZ ? z : Double.NaN);
    }

    @Override
    public String toString() {
        return cypherName;
    }

    private static WeftException unknown(String system) {
        return new WeftException(
                ErrorCode.ARGUMENT,
                "Unknown coordinate reference system: "
                        + system
                        + ". Use cartesian (7203), cartesian-3d (9157), wgs-84 (4326) or wgs-84-3d (4979).");
    }
}
