package dev.weft.cypher.session;

import dev.weft.api.Notification;
import dev.weft.cypher.syntax.NearNames;
import dev.weft.engine.token.Interner;
import dev.weft.engine.token.Names;
import dev.weft.engine.token.Tokens;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// The labels, relationship types and property keys that a query reads, and that the database has never had.
///
/// They are found when the query is compiled. A name is never forgotten, so a run need only look at these again, and
/// usually there are none.
final class UnknownNames {
    static final UnknownNames NONE = new UnknownNames(List.of());

    private static final int MOST_WARNINGS = 20;
    private static final int LONGEST_GUESSED = 100;

    private record Warning(Names known, String name, Notification notification) {}

    private final List<Warning> warnings;

    private UnknownNames(List<Warning> warnings) {
        this.warnings = warnings;
    }

    /// For a query that doesn't write, since one that does may bring the names in.
    static UnknownNames among(Set<NameUses.Use> uses, Tokens tokens) {
        List<Warning> warnings = new ArrayList<>();
        for (NameUses.Use use : uses) {
            Names known = use.kind().in(tokens);
            if (warnings.size() < MOST_WARNINGS && known.find(use.name()) == Interner.ABSENT) {
                warnings.add(new Warning(known, use.name(), notification(use, known)));
            }
        }
        return new UnknownNames(warnings);
    }

    /// For the names that are still unknown.
    List<Notification> notifications() {
        return warnings.isEmpty()
                ? List.of()
                : warnings.stream()
                        .filter(warning -> warning.known().find(warning.name()) == Interner.ABSENT)
                        .map(Warning::notification)
                        .toList();
    }

    /// Tools read the name from the words in parentheses.
    private static Notification notification(NameUses.Use use, Names known) {
        String noun = use.kind().noun;
        String guess = use.name().length() > LONGEST_GUESSED ? "" : NearNames.suggest(use.name(), known.all());
        return new Notification(
                "Neo.ClientNotification.Statement." + use.kind().code,
                use.kind().gqlStatus,
                Notification.Severity.WARNING,
                "UNRECOGNIZED",
                "The " + noun + " is not in the database.",
                "Nothing in the database has a "
                        + noun
                        + " that the query reads (the missing "
                        + noun
                        + " is: "
                        + use.name()
                        + ")"
                        + (guess.isEmpty() ? "." : guess));
    }
}
