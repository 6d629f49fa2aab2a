package dev.weft.cypher.function.temporal;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// Time zones by name or offset.
final class Zones {
    private record Named(String text, ZoneId zone) {}

    /// Rows mostly name the zone that the row before did.
    private static volatile Named last = new Named("Z", ZoneOffset.UTC);

    private Zones() {}

    /// A name may be in any letter case, and have spaces for underscores.
    static ZoneId parse(String text, ErrorCode onFailure) {
        Named known = last;
        if (!known.text.equals(text)) {
            known = new Named(text, find(text, onFailure));
            last = known;
        }
        return known.zone;
    }

    private static ZoneId find(String text, ErrorCode onFailure) {
        String name = text.replace(' ', '_');
        try {
            return ZoneId.of(name.equals("z") ? "Z" : name);
        } catch (DateTimeException _) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findAny()
                    .map(ZoneId::of)
                    .orElseThrow(
                            () ->
                                    new WeftException(
                                            onFailure,
                                            "Unknown time zone "
                                                    + ValueText.brief(text)
                                                    + ". Use an offset of up to 18 hours, such as '+01:00', or a name such as 'Europe/Paris'."));
        }
    }
}
