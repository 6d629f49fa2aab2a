package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.spelling.DayNumbers;
import dev.weft.importer.spelling.NumberSpelling;
import dev.weft.importer.survey.Convention;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.RowCursor;
import dev.weft.importer.survey.Sniffer;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/// Says why a column did not get the type that it seems to have, or what was taken off its values.
final class ColumnNotes {
    private static final Pattern TOTAL =
            Pattern.compile("(?i)\\s*(grand |sub-?)?(totals?|sum|summe|gesamt(summe|ergebnis)?)\\W*");

    /// What programs and people write for no value, in lower case.
    private static final Set<String> MARKERS = Set.of("na", "n/a", "#n/a", "null", "none", "nil", "\\n", "-", "?");

    private static final Pattern NAME_OF_DATE = Pattern.compile("(?i:(?<![a-z])(date|born|birth|dob))|Date");

    private static final String NO_ROW =
            ", so this looks like %s. Remove it or, if it belongs there, pass --type %s=string.";

    private static final int SAMPLE_ROWS = 100;

    private final List<String> notes;
    private final Map<Table, List<List<String>>> samples = new HashMap<>();

    ColumnNotes(List<String> notes) {
        this.notes = notes;
    }

    static boolean isMarker(String text) {
        return MARKERS.contains(text.strip().toLowerCase(Locale.ROOT));
    }

    static String nullAdvice(Witness marker) {
        return "If that stands for no value, pass --null " + ValueText.literal(marker.text()) + ".";
    }

    /// Among keys that are text, only its place at the end gives a row of totals away.
    static void requireNoTotals(Table table, @Nullable Witness lastKey) {
        if (lastKey == null || !table.ofNodes || table.admin || table.rows < 2 || table.fields.size() < 2) {
            return;
        }
        Field key = table.keys().getFirst();
        if (key.declared == null && TOTAL.matcher(lastKey.text()).matches()) {
            throw new Place(table, key, requireNonNull(key.survey))
                    .fault(lastKey, " in the last row" + NO_ROW, "a row of totals", key.inOption());
        }
    }

    /// Tells of a column that seems to have numbers or dates, and is text after all.
    void oddValue(List<Place> column) {
        boolean typedElsewhere = column.stream().anyMatch(place -> !place.types().isEmpty());
        for (Place place : column) {
            List<Witness> against = place.against();
            if (against.isEmpty() || !place.types().isEmpty()) {
                continue;
            }
            Witness odd = against.getLast();
            boolean turned = against.size() > 1 || typedElsewhere;
            if (turned) {
                requireRow(place, odd);
            }
            if (turned || (place.equals(column.getFirst()) && hasNumbersAfter(place, odd))) {
                isText(place, odd, isMarker(odd.text()) ? " " + nullAdvice(odd) : "");
                return;
            }
        }
    }

    /// Returns whether a column of numbers stays text because they are in several units.
    boolean units(List<Place> column) {
        Map<String, Witness> units = new LinkedHashMap<>();
        for (Place place : column) {
            List<Map.Entry<String, Witness>> own = new ArrayList<>(place.survey().units().entrySet());
            own.sort(Comparator.comparingLong(unit -> unit.getValue().position()));
            for (Map.Entry<String, Witness> unit : own) {
                units.putIfAbsent(unit.getKey(), unit.getValue());
                // A sum without a sign is taken to be in the currency of the others, but 5 beside 5% could be either.
                if (units.size() > (units.containsKey("") && !units.containsKey(NumberSpelling.PERCENT) ? 2 : 1)) {
                    isText(place, unit.getValue(), " Its numbers are not all in one unit.");
                    return true;
                }
            }
        }
        return false;
    }

    /// Tells how a column of numbers was read, where its user might expect something else.
    void reading(Place place) {
        Field field = place.field();
        Witness adorned = place.survey().adorned();
        NumberSpelling number =
                adorned == null
                        ? null
                        : NumberSpelling.read(adorned.text(), field.convention == Convention.CONTINENTAL);
        if (adorned != null && number != null) {
            add(
                    place,
                    adorned,
                    ", which was read as %s. --type %s=string keeps the text.",
                    number.plain(),
                    field.inOption());
        }
    }

    /// A date whose cell has lost its format is saved as a number, and only the column's name hints at that.
    void dayNumbers(Place place) {
        Witness first = requireNonNull(place.survey().first());
        String name = place.field().heading.name();
        if (DayNumbers.isSpelled(first.text()) && NAME_OF_DATE.matcher(name).find()) {
            add(
                    place,
                    first,
                    ", which was read as a number. If a spreadsheet wrote it for a date, pass --type %s=%s.",
                    place.field().inOption(),
                    place.field().type == FieldType.INTEGER ? FieldType.DATE : FieldType.LOCALDATETIME);
        }
    }

    void add(Place place, Witness value, String rest, Object... details) {
        notes.add(place.fault(value, rest, details).getMessage());
    }

    /// An odd value may show that its line is no row of the table.
    private static void requireRow(Place place, Witness odd) {
        Field field = place.field();
        String likeness;
        if (odd.text().strip().equalsIgnoreCase(field.title.strip())) {
            likeness = "the header again";
        } else if (field.key && TOTAL.matcher(odd.text()).matches()) {
            likeness = "a row of totals";
        } else if (field.key && place.table().fields.size() > 1 && standsAlone(place, odd)) {
            likeness = "a remark";
        } else {
            return;
        }
        throw place.fault(odd, " among values of a type" + NO_ROW, likeness, field.inOption());
    }

    private static boolean standsAlone(Place place, Witness value) {
        try (RowCursor rows = new RowCursor(requireNonNull(place.table().text))) {
            while (rows.next()) {
                if (rows.position() == value.position()) {
                    return rows.cells().stream().filter(cell -> !cell.isBlank()).count() == 1;
                }
            }
            return false;
        }
    }

    /// A survey stops weighing a column at its first word, so only a sample can tell that the word was an exception.
    private boolean hasNumbersAfter(Place place, Witness first) {
        int column = place.field().column;
        List<String> values =
                samples.computeIfAbsent(place.table(), table -> Preview.Sample.of(table, SAMPLE_ROWS).rows()).stream()
                        .filter(cells -> column < cells.size())
                        .map(cells -> cells.get(column))
                        .filter(cell -> !cell.isBlank() && !isMarker(cell))
                        .toList();
        long numbers = values.stream().filter(Sniffer::isNumeric).count();
        return !Sniffer.isNumeric(first.text())
                && (2 * numbers > values.size() || (values.isEmpty() && isMarker(first.text())));
    }

    private void isText(Place place, Witness cause, String advice) {
        notes.add(
                place.table()
                        .fault(
                                cause,
                                "%s is text, because of %s.%s"
                                        .formatted(place.field(), ValueText.brief(cause.text()), advice))
                        .getMessage());
    }
}
