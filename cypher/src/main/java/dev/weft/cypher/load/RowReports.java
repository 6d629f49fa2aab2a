package dev.weft.cypher.load;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Notification;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Tells the user which rows of a file something went wrong for. One run of a plan has one, which its threads share.
public final class RowReports {
    /// For a failure that no one row of its batch is known to have caused.
    public static final int ANY_ROW = -1;

    public static final long NO_ORIGIN = Long.MAX_VALUE;

    /// The errors that a row's values can cause. Any other has nothing to do with where the row came from.
    private static final Set<ErrorCode> OF_DATA =
            Set.of(
                    ErrorCode.SYNTAX,
                    ErrorCode.SEMANTIC,
                    ErrorCode.TYPE,
                    ErrorCode.ARGUMENT,
                    ErrorCode.ARITHMETIC,
                    ErrorCode.ENTITY_NOT_FOUND,
                    ErrorCode.TOKEN_NAME,
                    ErrorCode.CONSTRAINT_VIOLATED);

    /// The cause of a failure that says where its row came from, so that the operators around don't say it again.
    private static final class Placed extends Exception {
        private final long origin;

        Placed(WeftException failure, long origin) {
            super(failure);
            this.origin = origin;
        }
    }

    final Lineage lineage;
    final LoadedFiles files;

    /// By the part of the plan that they watch.
    private final IdentityHashMap<Object, List<Tally>> tallies = new IdentityHashMap<>(0);

    public RowReports(Lineage lineage) {
        this(lineage, new LoadedFiles());
    }

    private RowReports(Lineage lineage, LoadedFiles files) {
        this.lineage = lineage;
        this.files = files;
    }

    /// For one batch of IN TRANSACTIONS, whose counts are of use only if it commits.
    public RowReports forBatch() {
        return new RowReports(lineage, files);
    }

    /// Takes over the counts of a batch.
    public synchronized void include(RowReports batch) {
        batch.tallies.forEach(
                (place, theirs) -> {
                    List<Tally> ours = tallies.computeIfAbsent(place, _ -> new ArrayList<>());
                    if (ours.isEmpty()) {
                        ours.add(new Tally(theirs.getFirst().site));
                    }
                    theirs.forEach(ours.getFirst()::addAll);
                });
    }

    /// How many files the statement has opened that can't be read again.
    public long downloads() {
        return files.downloads();
    }

    public boolean hasFiles() {
        return lineage.hasFiles();
    }

    /// Whether an expression reads anything that came from a file.
    public boolean readsFile(Expr expr) {
        return lineage.lastOriginOf(Exprs.freeVariables(expr)) != null;
    }

    /// For the text that a call, which [#readsFile], turns into null.
    public Tally newConversionTally(Expr.Call call, String function) {
        Set<Variable> variables = Exprs.freeVariables(call);
        Lineage.Field field = lineage.soleField(variables);
        Variable origin = field != null ? field.origin() : requireNonNull(lineage.lastOriginOf(variables));
        String problem =
                "%s() gave null for text%s that is no number, in"
                        .formatted(function, field == null ? "" : " of " + field.name());
        return newTally(call, new Tally.Site(origin, Warning.CONVERSION_FAILED, problem));
    }

    /// For the rows that a MATCH drops. `names` are those of its variables, by which the user can tell which it is.
    public Tally newMatchTally(Object match, Variable origin, List<String> names) {
        String problem =
                "%s found nothing for"
                        .formatted(names.isEmpty() ? "MATCH" : "the MATCH of " + String.join(", ", names));
        return newTally(match, new Tally.Site(origin, Warning.ROWS_UNMATCHED, problem));
    }

    /// Returns the failure with the file and the line of a row in front, as far as they are known.
    public WeftException blame(WeftException failure, Batch rows, int row) {
        if (!canBlame(failure)) {
            return failure;
        }
        List<String> places = new ArrayList<>();
        long first = NO_ORIGIN;
        for (Variable origin : lineage.origins()) {
            if (rows.binds(origin.slot()) && rows.size() > 0) {
                long[] words = rows.column(origin.slot()).words();
                first = first == NO_ORIGIN ? words[Math.max(row, 0)] : first;
                addPlace(row == ANY_ROW ? Arrays.copyOf(words, rows.size()) : new long[] {words[row]}, places);
            }
        }
        if (places.isEmpty()) {
            return failure;
        }
        String message = String.join(" and ", places) + ": " + failure.getMessage();
        return new WeftException(failure.code(), message, failure.position(), new Placed(failure, first));
    }

    /// For a failure to write `entities`, which has a node or a relationship for each row.
    public WeftException blame(WeftException failure, Batch rows, Column entities) {
        for (int row = 0; row < entities.size(); row++) {
            if (failure.isAbout(Pair.low(entities.words()[row]))) {
                return blame(failure, rows, row);
            }
        }
        return blame(failure, rows, ANY_ROW);
    }

    /// A number that orders failures by the rows that they are blamed on. The others come last, with [#NO_ORIGIN].
    public static long originOf(WeftException failure) {
        return failure.getCause() instanceof Placed placed ? placed.origin : NO_ORIGIN;
    }

    /// Whether a failure may be a row's fault, and does not say so yet.
    public boolean canBlame(WeftException failure) {
        return OF_DATA.contains(failure.code()) && !(failure.getCause() instanceof Placed);
    }

    /// One for each place in the plan and each file. The threads that count must have stopped.
    public synchronized List<Notification> notifications() {
        List<Notification> notifications = new ArrayList<>();
        for (List<Tally> ofPlace : tallies.values()) {
            Tally total = new Tally(ofPlace.getFirst().site);
            ofPlace.forEach(total::addAll);
            total.byFile.forEachInt((file, count) -> notifications.add(describe(total.site, file, count)));
        }
        notifications.sort((a, b) -> a.description().compareTo(b.description()));
        return notifications;
    }

    private synchronized Tally newTally(Object place, Tally.Site site) {
        Tally tally = new Tally(site);
        tallies.computeIfAbsent(place, _ -> new ArrayList<>()).add(tally);
        return tally;
    }

    /// Adds what the origins have in common: a line, a file or nothing.
    private void addPlace(long[] origins, List<String> places) {
        Arrays.sort(origins);
        long first = origins[0];
        long last = origins[origins.length - 1];
        int file = LoadedFiles.fileOf(first);
        if (file != LoadedFiles.UNKNOWN && file == LoadedFiles.fileOf(last)) {
            Optional<String> line = first == last ? files.lineOf(first) : Optional.empty();
            places.add(files.name(file) + (line.isPresent() ? ", " + line.get() : ""));
        }
    }

    private Notification describe(Tally.Site site, int file, Tally.Count count) {
        int named = file == LoadedFiles.UNKNOWN ? files.soleFileOf(site.origin()) : file;
        Optional<String> line = file == LoadedFiles.UNKNOWN ? Optional.empty() : files.lineOf(count.first);
        String where = count.rows == 1 ? ", on " : ", the first on ";
        return site.warning()
                .saying(
                        "%s: %s %s %s%s."
                                .formatted(
                                        named == LoadedFiles.UNKNOWN ? "LOAD CSV" : files.name(named),
                                        site.problem(),
                                        count.rows,
                                        count.rows == 1 ? "row" : "rows",
                                        line.isPresent() ? where + line.get() : ""));
    }
}
