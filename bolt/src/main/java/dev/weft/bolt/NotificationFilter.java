package dev.weft.bolt;

import dev.weft.api.Notification;
import dev.weft.bolt.transport.ProtocolVersion;

import java.util.List;
import java.util.Set;

/// The notifications that a client wants. HELLO sets it for the connection, and BEGIN or RUN for a transaction.
record NotificationFilter(Set<Notification.Severity> severities, List<?> disabledCategories) {
    static final NotificationFilter EVERYTHING =
            new NotificationFilter(Set.of(Notification.Severity.values()), List.of());

    private static final String SEVERITY = "notifications_minimum_severity";

    NotificationFilter overriddenBy(Options options, ProtocolVersion version) {
        String minimum = options.text(SEVERITY);
        List<?> disabled =
                options.list(
                        version.hasStatuses()
                                ? "notifications_disabled_classifications"
                                : "notifications_disabled_categories");
        return new NotificationFilter(
                minimum == null ? severities : severitiesFrom(minimum),
                disabled == null ? disabledCategories : disabled);
    }

    boolean accepts(Notification notification) {
        return severities.contains(notification.severity()) && !disabledCategories.contains(notification.category());
    }

    private static Set<Notification.Severity> severitiesFrom(String minimum) {
        return switch (minimum) {
            case "OFF" -> Set.of();
            case "WARNING" -> Set.of(Notification.Severity.WARNING);
            case "INFORMATION" -> EVERYTHING.severities;
            default -> throw Options.invalid(SEVERITY, minimum);
        };
    }
}
