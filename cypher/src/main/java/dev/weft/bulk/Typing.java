package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.importer.survey.Convention;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Gives each property one type for all the files of its label or type, and settles how each file writes it.
final class Typing {
    /// A phone number of digits alone can be told from an integer only by its column's name.
    private static final Pattern PHONE =
            Pattern.compile("(?i)(phone|(?<![a-z])(tel|mobile|fax))([ _.]?(no|nr|number))?[ _.]?\\d?$");

    private final FileHints hints;
    private final ExistingGraph graph;
    private final ColumnNotes notes;
    private final List<Place> places = new ArrayList<>();

    /// `tables` have one [Table#owner], and have been surveyed.
    Typing(List<Table> tables, FileHints hints, ExistingGraph graph, List<String> notes) {
        this.hints = hints;
        this.graph = graph;
        this.notes = new ColumnNotes(notes);
        for (Table table : tables) {
            for (Field field : table.fields) {
                if (field.survey != null && field.role != Heading.Role.IGNORE) {
                    places.add(new Place(table, field, field.survey));
                } else if (field.declared != null) {
                    field.type = field.declared;
                }
            }
        }
    }

    void decide() {
        Map<String, List<Place>> inferred = new LinkedHashMap<>();
        for (Place place : places) {
            if (place.field().declared != null) {
                holdTo(place, place.field().declared, "Correct it, or give the column another type.");
            } else if (place.field().isEnd()) {
                decideEnd(place);
            } else {
                inferred.computeIfAbsent(place.field().property, _ -> new ArrayList<>()).add(place);
            }
        }
        inferred.values().forEach(this::infer);
    }

    private void infer(List<Place> column) {
        Place any = column.getFirst();
        FieldType existing = graph.propertyTypes(any.table()).get(any.field().property);
        if (existing != null && any.field().key) {
            column.forEach(
                    place ->
                            holdTo(
                                    place,
                                    existing,
                                    "The keys that the graph has are of that type, so the two would never match."));
            return;
        }
        List<Place> filled = column.stream().filter(place -> place.survey().first() != null).toList();
        filled.forEach(place -> requireLikeGraph(place, existing));
        Set<FieldType> types = EnumSet.allOf(FieldType.class);
        filled.forEach(place -> types.retainAll(place.types()));
        // 1.10 and 1.1 are different keys.
        boolean floatKey = any.field().key && !types.contains(FieldType.INTEGER) && types.contains(FieldType.FLOAT);
        if (existing == FieldType.STRING
                || filled.isEmpty()
                || floatKey
                || (existing == null && PHONE.matcher(any.field().property).find())) {
            return;
        }
        if (types.isEmpty()) {
            notes.oddValue(filled);
            return;
        }
        if (notes.units(filled)) {
            return;
        }
        Predicate<FieldType> kind = kindOf(types.iterator().next());
        for (Place place : filled) {
            settle(place, kind);
            types.retainAll(place.survey().types(place.field().convention));
        }
        if (types.isEmpty()) {
            notes.oddValue(filled);
        } else if (!(any.field().key && types.iterator().next() == FieldType.FLOAT)) {
            FieldType type = existing != null && types.contains(existing) ? existing : types.iterator().next();
            filled.forEach(place -> place.field().type = type);
            filled.stream().filter(place -> place.survey().adorned() != null).limit(1).forEach(notes::reading);
            notes.dayNumbers(filled.getFirst());
        }
    }

    /// A feed would otherwise leave text where the graph has numbers, dates or lists, and queries would pass over it.
    private void requireLikeGraph(Place place, @Nullable FieldType existing) {
        String name = place.field().inOption();
        Witness first = requireNonNull(place.survey().first());
        if (graph.holdsLists(place.table(), place.field().property)) {
            throw place.fault(
                    first,
                    ", but the graph has lists there. Split it, as in --type %1$s=string[], or store text with --type %1$s=string.",
                    name);
        }
        if (existing == null || existing == FieldType.STRING) {
            return;
        }

        if (place.types().stream().noneMatch(kindOf(existing))) {
            Witness odd = place.against().getLast();
            String advice =
                    ColumnNotes.isMarker(odd.text())
                            ? ColumnNotes.nullAdvice(odd)
                            : "Correct it, convert the column with --type %1$s=%2$s, or store text with --type %1$s=string."
                                    .formatted(name, existing);
            throw place.fault(odd, ", but the graph has the type %s there. %s", existing, advice);
        }
    }

    /// An end's type is that of its nodes' key, which the caller has put there. Text of another type matches no node.
    private void decideEnd(Place place) {
        if (place.field().type == FieldType.INTEGER && place.survey().first() != null) {
            if (place.types().contains(FieldType.INTEGER)) {
                settle(place, FieldType::isNumber);
            }
            place.field().hasStrays = !place.survey().types(place.field().convention).contains(FieldType.INTEGER);
        }
    }

    private void holdTo(Place place, FieldType type, String advice) {
        place.field().type = type;
        if (place.survey().first() == null || !(type.isNumber() || type == FieldType.BOOLEAN || type.isTime())) {
            return;
        }
        // Cypher's own functions know more spellings of times, and stop at the rest.
        if (type.isTime() && place.types().stream().noneMatch(FieldType::isTime)) {
            return;
        }
        settle(place, kindOf(type));
        Witness odd = place.survey().against(type, place.field().convention);
        if (odd != null && !type.isTime()) {
            throw place.fault(odd, ", which is no %s. %s", type, advice);
        }
    }

    /// Chooses the convention of a column whose type is of a `kind`.
    private void settle(Place place, Predicate<FieldType> kind) {
        boolean times = kind.test(FieldType.DATE);
        Boolean continental = times ? hints.dayFirst() : hints.decimalComma();
        Convention said = continental == null ? null : continental ? Convention.CONTINENTAL : Convention.AMERICAN;
        Convention sole = place.soleConvention(kind);
        Witness twoWays = place.survey().readTwoWays();
        if (sole != null) {
            place.field().convention = sole;
            if (kind.test(FieldType.FLOAT) && sole == Convention.CONTINENTAL && said != sole) {
                requireDecimalComma(place);
            }
        } else if (!times && twoWays != null && twoWays.text().contains(".") && place.table().file.isSheet()) {
            place.field().convention = Convention.AMERICAN; // A cell's number has a point under any locale.
        } else if (said != null) {
            place.field().convention = said;
        } else if (twoWays != null && place.types().stream().anyMatch(kind)) {
            place.field().convention = fromNeighbours(place, times, twoWays);
        }
        Witness shortYear = place.survey().shortYear();
        if (times && shortYear != null && hints.firstYear() == null) {
            throw place.fault(
                    shortYear,
                    ", a date whose year has two digits. Say which hundred years it lies in, as in --years-from 1950, or keep it as text with --type %s=string.",
                    place.field().inOption());
        }
    }

    /// Between commas, and beside a column with decimal points, `1,2` is more likely a list than a number.
    private void requireDecimalComma(Place place) {
        Witness comma = place.survey().against(FieldType.FLOAT, Convention.AMERICAN);
        if (comma != null
                && place.field().declared == null
                && place.isSplitAt(",")
                && shownBy(other -> other.table().equals(place.table()), false).contains(Convention.AMERICAN)) {
            throw place.fault(
                    comma,
                    ", but other columns have a decimal point. Say what it is, with --type %1$s=string or --type %1$s=float.",
                    place.field().inOption());
        }
    }

    /// The other columns of the file may show its convention, or else the other files of the label.
    private Convention fromNeighbours(Place place, boolean times, Witness twoWays) {
        Set<Convention> shown = shownBy(other -> other.table().equals(place.table()), times);
        shown = shown.isEmpty() ? shownBy(_ -> true, times) : shown;
        if (shown.size() == 1) {
            return shown.iterator().next();
        }
        // Whoever writes a point for thousands has a decimal comma, and so separates fields with semicolons.
        if (!times && twoWays.text().contains(".") && (place.table().admin || !place.isSplitAt(";"))) {
            if (!place.table().admin && !place.isSplitAt(",")) {
                notes.add(
                        place,
                        twoWays,
                        ", whose point was read as a decimal mark. If it separates thousands, pass --decimal comma.");
            }
            return Convention.AMERICAN;
        }
        String ways =
                times
                        ? "could have the day or the month first. Say which, with --date-order dmy or --date-order mdy"
                        : "could have a decimal mark or a thousands separator. Name the decimal mark, with --decimal point or --decimal comma";
        throw place.fault(twoWays, ", which %s.", ways);
    }

    private Set<Convention> shownBy(Predicate<Place> among, boolean times) {
        return places.stream()
                .filter(among.and(other -> other.field().declared != FieldType.STRING))
                .map(other -> other.soleConvention(times ? FieldType::isTime : FieldType::isNumber))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private static Predicate<FieldType> kindOf(FieldType type) {
        return type.isTime() ? FieldType::isTime : type.isNumber() ? FieldType::isNumber : type::equals;
    }
}
