package dev.weft.engine.schema;

import org.jspecify.annotations.Nullable;

import java.util.Locale;
import java.util.Map;

/// An index or a constraint.
///
/// @param propertyType for [RuleKind#PROPERTY_TYPE] alone, in its canonical spelling
/// @param settings for a search index alone
public record Rule(RuleKind kind, Subject subject, @Nullable String propertyType, Map<Setting, Object> settings) {
    public Rule(RuleKind kind, Subject subject, @Nullable String propertyType) {
        this(kind, subject, propertyType, Map.of());
    }

    public Rule(RuleKind kind, Subject subject) {
        this(kind, subject, null);
    }

    /// The same rule with the settings of an `indexConfig`, and the defaults for the rest.
    public Rule configured(Map<?, ?> config) {
        return new Rule(kind, subject, propertyType, Setting.resolve(kind, config));
    }

    @Override
    public String toString() {
        String what = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + kind.noun() + " on " + subject;
        return propertyType == null ? what : what + " for " + propertyType;
    }
}
