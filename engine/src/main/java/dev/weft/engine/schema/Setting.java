package dev.weft.engine.schema;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/// What `indexConfig` may say of a vector or a full-text index, in the order of the keys. Values are as in Cypher.
public enum Setting {
    ANALYZER(RuleKind.FULLTEXT, "fulltext.analyzer", "standard-no-stop-words"),
    /// It is only shown: every query sees all that its snapshot does.
    EVENTUALLY_CONSISTENT(RuleKind.FULLTEXT, "fulltext.eventually_consistent", false),
    DIMENSIONS(RuleKind.VECTOR, "vector.dimensions", null),
    BEAM_WIDTH(RuleKind.VECTOR, "vector.hnsw.ef_construction", 100L),
    NEIGHBOURS(RuleKind.VECTOR, "vector.hnsw.m", 16L),
    QUANTIZED(RuleKind.VECTOR, "vector.quantization.enabled", true),
    SIMILARITY(RuleKind.VECTOR, "vector.similarity_function", "COSINE");

    public static final int MOST_DIMENSIONS = 4096;

    private final RuleKind kind;
    private final String key;

    @SuppressWarnings("ImmutableEnumChecker") // A string, a number or a boolean.
    private final @Nullable Object standard;

    Setting(RuleKind kind, String key, @Nullable Object standard) {
        this.kind = kind;
        this.key = key;
        this.standard = standard;
    }

    /// Checks an `indexConfig`, and adds the defaults.
    public static Map<Setting, Object> resolve(RuleKind kind, Map<?, ?> config) {
        List<Setting> known = Stream.of(values()).filter(each -> each.kind == kind).toList();
        Map<Setting, Object> resolved = new EnumMap<>(Setting.class);
        for (Setting setting : known) {
            if (setting.standard != null) {
                resolved.put(setting, setting.standard);
            }
        }
        config.forEach(
                (key, value) -> {
                    Setting setting = find(kind, (String) key);
                    if (setting == null) {
                        throw new WeftException(
                                ErrorCode.ARGUMENT,
                                "A %s index has no setting `%s`. It has %s."
                                        .formatted(kind, key, known.stream().map(Setting::key).toList()));
                    }
                    if (value != null) {
                        resolved.put(setting, setting.check(value));
                    }
                });
        return Collections.unmodifiableMap(resolved);
    }

    public static @Nullable Setting find(RuleKind kind, String key) {
        return Stream.of(values())
                .filter(each -> each.kind == kind && each.key.equalsIgnoreCase(key))
                .findAny()
                .orElse(null);
    }

    public String key() {
        return key;
    }

    /// The value whose `toString` this is.
    public Object parse(String text) {
        return switch (this) {
            case ANALYZER, SIMILARITY -> text;
            case EVENTUALLY_CONSISTENT, QUANTIZED -> Boolean.valueOf(text);
            case DIMENSIONS, BEAM_WIDTH, NEIGHBOURS -> Long.valueOf(text);
        };
    }

    private Object check(Object value) {
        return switch (this) {
            case ANALYZER -> require(value instanceof String, "a string", value);
            case EVENTUALLY_CONSISTENT, QUANTIZED -> require(value instanceof Boolean, "true or false", value);
            case DIMENSIONS -> upTo(MOST_DIMENSIONS, value);
            case BEAM_WIDTH -> upTo(3200, value);
            case NEIGHBOURS -> upTo(512, value);
            case SIMILARITY -> {
                String name = value instanceof String text ? text.toUpperCase(Locale.ROOT) : "";
                require(name.equals("COSINE") || name.equals("EUCLIDEAN"), "'cosine' or 'euclidean'", value);
                yield name;
            }
        };
    }

    private Object upTo(int most, Object value) {
        return require(
                value instanceof Long number && number >= 1 && number <= most, "an integer from 1 to " + most, value);
    }

    private Object require(boolean valid, String expected, Object value) {
        if (!valid) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "`%s` must be %s, not %s.".formatted(key, expected, ValueText.brief(value)));
        }
        return value;
    }
}
