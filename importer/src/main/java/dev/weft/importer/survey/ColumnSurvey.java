package dev.weft.importer.survey;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.importer.spelling.NumberSpelling;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;

/// What the values of one column have in common. Each thread fills one of its own, and they are added up at the end.
public final class ColumnSurvey {
    private static final Set<FieldType> INFERRED = EnumSet.range(FieldType.BOOLEAN, FieldType.TIME);

    private static final Pattern WHOLE_FLOAT = Pattern.compile("^(-?\\d{1,15})\\.0$");

    /// What holds under one convention.
    private static final class Evidence {
        final Set<FieldType> types = EnumSet.copyOf(INFERRED);
        final Map<FieldType, Witness> against = new EnumMap<>(FieldType.class);
        boolean respelled;

        void refute(FieldType type, Witness witness) {
            types.remove(type);
            against.merge(type, witness, Witness::earlier);
        }
    }

    private final @Nullable FieldType declared;
    private final boolean identifies;
    private final Evidence american = new Evidence();
    private final Evidence continental = new Evidence();
    private @Nullable Witness first;
    private @Nullable Witness twoWays;
    private @Nullable Witness shortYear;

    private @Nullable Witness adorned;
    private final Map<String, Witness> units = new HashMap<>();
    private boolean allDoubtful = true;

    private boolean hasBlanks;

    /// The types that are still possible under either convention.
    private final Set<FieldType> open = EnumSet.copyOf(INFERRED);

    ColumnSurvey(@Nullable FieldType declared, boolean identifies) {
        this.identifies = identifies;
        this.declared = declared;
        if (declared != null && !INFERRED.contains(declared)) {
            american.types.clear();
            continental.types.clear();
            open.clear();
        }
    }

    /// The first value that is not blank.
    public @Nullable Witness first() {
        return first;
    }

    /// The types that every value fits, text aside.
    public Set<FieldType> types(Convention convention) {
        return first != null && allDoubtful ? Set.of() : Collections.unmodifiableSet(under(convention).types);
    }

    /// The first value that is not of a type.
    public @Nullable Witness against(FieldType type, Convention convention) {
        return under(convention).against.get(type);
    }

    /// Whether any value differs from its plain spelling.
    public boolean isRespelled(Convention convention) {
        return under(convention).respelled;
    }

    /// The first value that the conventions read differently.
    public @Nullable Witness readTwoWays() {
        return twoWays;
    }

    /// The first date whose year has two digits.
    public @Nullable Witness shortYear() {
        return shortYear;
    }

    /// The first number that is [NumberSpelling#adorned].
    public @Nullable Witness adorned() {
        return adorned;
    }

    /// The first number with each [NumberSpelling#unit]. One without any is sure to be here only beside percentages.
    public Map<String, Witness> units() {
        return Collections.unmodifiableMap(units);
    }

    /// Whether a field is `""` or, in a column that may not be text, only spaces.
    public boolean hasBlanks() {
        return hasBlanks;
    }

    void add(Column text, IntToLongFunction positions, PlainValues plain) {
        int row = 0;
        for (; row < text.size() && !canSift(); row++) {
            add(text, row, positions);
        }
        if (!open.isEmpty() && row < text.size()) {
            IntArrayList others = plain.findOthers(text, open);

            for (int i = 0; i < others.size() && !open.isEmpty(); i++) {
                add(text, others.getInt(i), positions);
            }
        }
        hasBlanks |= open.isEmpty() && hasEmptyText(text);
    }

    void addAll(ColumnSurvey other) {
        for (Convention convention : Convention.values()) {
            other.under(convention).against.forEach(under(convention)::refute);
            under(convention).respelled |= other.under(convention).respelled;
        }
        first = Witness.earlier(first, other.first);
        twoWays = Witness.earlier(twoWays, other.twoWays);
        shortYear = Witness.earlier(shortYear, other.shortYear);

        adorned = Witness.earlier(adorned, other.adorned);
        other.units.forEach((unit, value) -> units.merge(unit, value, Witness::earlier));
        allDoubtful &= other.allDoubtful;

        hasBlanks |= other.hasBlanks;
    }

    /// Whether a plain value of the open types would change nothing. `1.234` would, while a decimal comma is possible.
    private boolean canSift() {
        boolean commaMayMatter = !open.contains(FieldType.INTEGER) && continental.types.contains(FieldType.FLOAT);
        boolean unitMayMatter = units.containsKey(NumberSpelling.PERCENT) && !units.containsKey("");
        return first != null && (open.isEmpty() || !(allDoubtful || commaMayMatter || unitMayMatter));
    }

    private void add(Column text, int row, IntToLongFunction positions) {
        if (!(text.get(row) instanceof String value)) {
            return;
        }
        if (value.trim().isEmpty()) {
            hasBlanks = true;
            return;
        }
        Witness witness = new Witness(positions.applyAsLong(row), value);
        first = Witness.earlier(first, witness);

        if (!open.isEmpty()) {
            weigh(witness);
        }
    }

    private void weigh(Witness value) {
        Reading one = weigh(value, Convention.AMERICAN);
        Reading other = weigh(value, Convention.CONTINENTAL);
        if (!one.types().isEmpty() && !other.types().isEmpty() && !one.plain().equals(other.plain())) {
            twoWays = Witness.earlier(twoWays, value);
        }
        allDoubtful &= one.doubtful() || other.doubtful();
        open.clear();
        open.addAll(american.types);
        open.addAll(continental.types);
    }

    private Reading weigh(Witness value, Convention convention) {
        Evidence evidence = under(convention);
        // Tools that hold every number as a float write the key 7 as 7.0.
        String text =
                identifies && value.text().endsWith(".0")
                        ? WHOLE_FLOAT.matcher(value.text()).replaceFirst("$1")
                        : value.text();
        Reading reading =
                evidence.types.isEmpty() ? Reading.TEXT : Reading.of(text, convention, declared, evidence.types);
        NumberSpelling number = reading.number();
        if (number != null && number.adorned() && identifies && declared == null) {
            reading = Reading.TEXT;
        } else if (number != null) {
            units.merge(number.unit(), value, Witness::earlier);
            adorned = number.adorned() ? Witness.earlier(adorned, value) : adorned;
        }
        if (!reading.types().containsAll(evidence.types)) {
            for (FieldType type : List.copyOf(evidence.types)) {
                if (!reading.types().contains(type)) {
                    evidence.refute(type, value);
                }
            }
        }
        evidence.respelled |= !reading.plain().equals(text);
        if (reading.shortYear()) {
            shortYear = Witness.earlier(shortYear, value);
        }
        return reading;
    }

    private static boolean hasEmptyText(Column text) {
        long[] slices = text.words();
        int empty = 0;
        for (int row = 0; row < text.size(); row++) {
            empty += (Slice.length(slices[row]) - 1) >>> (Integer.SIZE - 1);
        }
        return empty > 0 && empty > text.nullCount();
    }

    private Evidence under(Convention convention) {
        return convention == Convention.AMERICAN ? american : continental;
    }
}
