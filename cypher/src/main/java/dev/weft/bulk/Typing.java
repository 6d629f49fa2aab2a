package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.ColumnSurvey;
import dev.weft.importer.survey.Convention;
import dev.weft.importer.survey.FieldType;
import dev.weft.importer.survey.Witness;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Gives each property one type for all the files of its label or type, and settles how each file writes it.
final class Typing {
    private record Place(Table table, Field field, ColumnSurvey survey) {
        /// Under either convention.
        Set<FieldType> types() {
            Set<FieldType> types = EnumSet.noneOf(FieldType.class);
            Stream.of(Convention.values()).forEach(convention -> types.addAll(survey.types(convention)));
            return types;
        }

        /// The convention under which alone the column has one of the types, or null.
        @Nullable Convention soleConvention(Predicate<FieldType> kind) {
            List<Convention> fitting =
                    Stream.of(Convention.values()).filter(each -> survey.types(each).stream().anyMatch(kind)).toList();
            return fitting.size() == 1 ? fitting.getFirst() : null;
        }
    }

    /// A phone number of digits alone can be told from an integer only by its column's name.
    private static final Pattern PHONE =
            Pattern.compile("(?i)(phone|(?<![a-z])(tel|mobile|fax))([ _.]?(no|nr|number))?[ _.]?\\d?$");

    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand |sub-?)?(totals?|sum)\\W*");

    private final FileHints hints;
    private final ExistingGraph graph;
    private final List<String> notes;
    private final List<Place> places = new ArrayList<>();

    /// `tables` have one [Table#owner], and have been surveyed.
    Typing(List<Table> tables, FileHints hints, ExistingGraph graph, List<String> notes) {
        this.hints = hints;
        this.graph = graph;
        this.notes = notes;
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
            if (place.field.declared != null) {
                holdTo(place, place.field.declared, "Correct it, or give the column another type.");
            } else if (place.field.isEnd()) {
                decideEnd(place);
            } else {
                inferred.computeIfAbsent(place.field.property, _ -> new ArrayList<>()).add(place);
            }
        }
        inferred.values().forEach(this::infer);
    }

    private void infer(List<Place> column) {
        Place any = column.getFirst();
        FieldType existing = graph.propertyTypes(any.table).get(any.field.property);
        if (existing != null && any.field.key) {
            column.forEach(
                    place ->
                            holdTo(
                                    place,
                                    existing,
                                    "The keys that the graph has are of that type, so the two would never match."));
            return;
        }
        List<Place> filled = column.stream().filter(place -> place.survey.first() != null).toList();
        Set<FieldType> types = EnumSet.allOf(FieldType.class);
        filled.forEach(place -> types.retainAll(place.types()));
        // 1.10 and 1.1 are different keys.
        boolean floatKey = any.field.key && !types.contains(FieldType.INTEGER) && types.contains(FieldType.FLOAT);
        if (existing == FieldType.STRING
                || filled.isEmpty()
                || floatKey
                || (existing == null && PHONE.matcher(any.field.property).find())) {
            return;
        }
        if (types.isEmpty()) {
            noteOddValue(filled);
            return;
        }
        Predicate<FieldType> kind = kindOf(types.iterator().next());
        for (Place place : filled) {
            settle(place, kind);
            types.retainAll(place.survey.types(place.field.convention));
        }
        if (types.isEmpty()) {
            noteOddValue(filled);
        } else if (!(any.field.key && types.iterator().next() == FieldType.FLOAT)) {
            FieldType type = existing != null && types.contains(existing) ? existing : types.iterator().next();
            filled.forEach(place -> place.field.type = type);
        }
    }

    /// An end's type is that of its nodes' key, which the caller has put there. Text of another type matches no node.
    private void decideEnd(Place place) {
        if (place.field.type == FieldType.INTEGER && place.survey.first() != null) {
            if (place.types().contains(FieldType.INTEGER)) {
                settle(place, FieldType::isNumber);
            }
            place.field.hasStrays = !place.survey.types(place.field.convention).contains(FieldType.INTEGER);
        }
    }

    private void holdTo(Place place, FieldType type, String advice) {
        place.field.type = type;
        if (place.survey.first() == null || !(type.isNumber() || type == FieldType.BOOLEAN || type.isTime())) {
            return;
        }
        // Cypher's own functions know more spellings of times, and stop at the rest.
        if (type.isTime() && place.types().stream().noneMatch(FieldType::isTime)) {
            return;
        }
        settle(place, kindOf(type));
        Witness odd = place.survey.against(type, place.field.convention);
        if (odd != null && !type.isTime()) {
            throw place.table.fault(
                    odd,
                    "%s has %s, which is no %s. %s".formatted(place.field, ValueText.brief(odd.text()), type, advice));
        }
    }

    /// Chooses the convention of a column whose type is of a `kind`.
    private void settle(Place place, Predicate<FieldType> kind) {
        boolean times = kind.test(FieldType.DATE);
        Boolean continental = times ? hints.dayFirst() : hints.decimalComma();
        Convention said = continental == null ? null : continental ? Convention.CONTINENTAL : Convention.AMERICAN;
        Convention sole = place.soleConvention(kind);
        Witness twoWays = place.survey.readTwoWays();
        if (sole != null) {
            place.field.convention = sole;
        } else if (said != null) {
            place.field.convention = said;
        } else if (twoWays != null && place.types().stream().anyMatch(kind)) {
            place.field.convention = fromNeighbours(place, times, twoWays);
        }
        Witness shortYear = place.survey.shortYear();
        if (times && shortYear != null && hints.firstYear() == null) {
            throw place.table.fault(
                    shortYear,
                    "%s has %s, a date whose year has two digits. Say which hundred years it lies in, as in --years-from 1950, or keep it as text with --type %s=string."
                            .formatted(place.field, ValueText.brief(shortYear.text()), place.field.heading.name()));
        }
    }

    /// The other columns of the file may show its convention, or else the other files of the label.
    private Convention fromNeighbours(Place place, boolean times, Witness twoWays) {
        Set<Convention> shown = shownBy(other -> other.table.equals(place.table), times);
        shown = shown.isEmpty() ? shownBy(_ -> true, times) : shown;
        if (shown.size() == 1) {
            return shown.iterator().next();
        }
        // Whoever writes a point for thousands has a decimal comma, and so separates fields with semicolons.
        boolean semicolons = ";".equals(requireNonNull(place.table.text).options().delimiter());
        if (!times && twoWays.text().contains(".") && (place.table.admin || !semicolons)) {
            return Convention.AMERICAN;
        }
        String ways =
                times
                        ? "could have the day or the month first. Say which, with --date-order dmy or --date-order mdy"
                        : "could have a decimal mark or a thousands separator. Name the decimal mark, with --decimal point or --decimal comma";
        throw place.table.fault(
                twoWays, "%s has %s, which %s.".formatted(place.field, ValueText.brief(twoWays.text()), ways));
    }

    private Set<Convention> shownBy(Predicate<Place> among, boolean times) {
        return places.stream()
                .filter(among.and(other -> other.field.declared != FieldType.STRING))
                .map(other -> other.soleConvention(times ? FieldType::isTime : FieldType::isNumber))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private static Predicate<FieldType> kindOf(FieldType type) {
        return type.isTime() ? FieldType::isTime : type.isNumber() ? FieldType::isNumber : type::equals;
    }

    /// Tells of a column that began as numbers or dates and is text after all.
    private void noteOddValue(List<Place> column) {
        for (Place place : column) {
            Witness first = requireNonNull(place.survey.first());
            Optional<Witness> last =
                    Stream.of(Convention.values())
                            .flatMap(
                                    convention ->
                                            Stream.of(FieldType.values())
                                                    .map(type -> place.survey.against(type, convention)))
                            .filter(Objects::nonNull)
                            .max(Comparator.comparingLong(Witness::position));
            boolean turned =
                    last.isPresent()
                            && (last.get().position() > first.position()
                                    || column.stream().anyMatch(other -> !other.types().isEmpty()));
            if (place.types().isEmpty() && turned) {
                if (place.field.key && TOTAL.matcher(last.get().text()).matches()) {
                    throw place.table.fault(
                            last.get(),
                            "%s has %s among its numbers, so this looks like a row of totals. Remove it or, if it is a node, pass --type %s=string."
                                    .formatted(
                                            place.field,
                                            ValueText.brief(last.get().text()),
                                            place.field.heading.name()));
                }
                notes.add(
                        place.table
                                .fault(
                                        last.get(),
                                        "%s is text, because of %s."
                                                .formatted(place.field, ValueText.brief(last.get().text())))
                                .getMessage());
                return;
            }
        }
    }
}
