package dev.weft.cypher.syntax;

import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.grammar.CypherLexer;
import dev.weft.cypher.grammar.CypherParser.AdministrationContext;
import dev.weft.cypher.security.UserEdit;
import dev.weft.engine.error.WeftException;

import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Builds the commands on users, which the grammar leaves as a run of tokens: they have no nesting, and their words,
/// such as `to` and `active`, are common variables that would otherwise become keywords. No error here quotes a token.
///
/// ```
/// CREATE [OR REPLACE] USER name [IF NOT EXISTS] settings      ALTER USER name [IF EXISTS] settings
/// ALTER CURRENT USER SET PASSWORD FROM password TO password   DROP USER name [IF EXISTS]
/// RENAME USER name [IF EXISTS] TO name                        GRANT ROLE[S] names TO names
///                                                             REVOKE ROLE[S] names FROM names
/// settings: SET [PLAINTEXT] PASSWORD password [CHANGE [NOT] REQUIRED]
///           SET PASSWORD CHANGE [NOT] REQUIRED
///           SET STATUS ACTIVE | SUSPENDED
/// ```
final class UserCommandBuilder {
    private final Builders builders;
    private final AdministrationContext context;
    private final List<Expression> arguments = new ArrayList<>();
    private int position;

    private @Nullable Boolean mustChangePassword;
    private @Nullable Boolean suspended;

    UserCommandBuilder(Builders builders, AdministrationContext context) {
        this.builders = builders;
        this.context = context;
        position = context.start.getTokenIndex();
    }

    Command command() {
        UserEdit edit = edit();
        if (position <= context.stop.getTokenIndex()) {
            throw expected("the end of the statement");
        }
        return new Command.EditUsers(edit, arguments);
    }

    private UserEdit edit() {
        boolean replace = take("CREATE OR REPLACE USER");
        if (replace || take("CREATE USER")) {
            return create(replace);
        }
        if (take("ALTER CURRENT USER")) {
            expect("SET PASSWORD FROM");
            password();
            expect("TO");
            password();
            return new UserEdit.ChangeOwnPassword();
        }
        if (take("ALTER USER")) {
            boolean ifExists = nameIfExists();
            settings();
            return new UserEdit.Alter(ifExists, mustChangePassword, suspended);
        }
        if (take("DROP USER")) {
            return new UserEdit.Drop(nameIfExists());
        }
        if (take("RENAME USER")) {
            boolean ifExists = nameIfExists();
            expect("TO");
            name();
            return new UserEdit.Rename(ifExists);
        }
        boolean grant = take("GRANT ROLE") || take("GRANT ROLES");
        if (grant || take("REVOKE ROLE") || take("REVOKE ROLES")) {
            names();
            int roles = arguments.size();
            expect(grant ? "TO" : "FROM");
            names();
            return new UserEdit.ChangeRoles(grant, roles);
        }
        throw builders.unsupported(
                context,
                "Administration of databases, roles and privileges",
                "Weft has one database, and the built-in roles");
    }

    private UserEdit create(boolean replace) {
        name();
        boolean ifAbsent = take("IF NOT EXISTS");
        if (replace && ifAbsent) {
            throw builders.error(context, "Write either OR REPLACE or IF NOT EXISTS, not both");
        }
        settings();
        if (arguments.size() == 1) {
            throw expected("SET PASSWORD and a password");
        }
        return new UserEdit.Create(
                replace,
                ifAbsent,
                Objects.requireNonNullElse(mustChangePassword, true),
                Objects.requireNonNullElse(suspended, false));
    }

    private void settings() {
        do {
            if (isAt("SET ENCRYPTED") || isAt("SET HOME") || isAt("REMOVE HOME") || isAt("SET AUTH")) {
                throw builders.unsupported(
                        context, "ENCRYPTED PASSWORD, HOME DATABASE or AUTH", "Use SET PASSWORD and SET STATUS");
            } else if (mustChangePassword == null && isAt("SET PASSWORD CHANGE")) {
                expect("SET PASSWORD");
                change();
            } else if (arguments.size() == 1 && (take("SET PASSWORD") || take("SET PLAINTEXT PASSWORD"))) {
                password();
                change();
            } else if (suspended == null && take("SET STATUS")) {
                suspended = take("SUSPENDED");
                if (!suspended && !take("ACTIVE")) {
                    throw expected("ACTIVE or SUSPENDED");
                }
            } else {
                throw expected("SET PASSWORD or SET STATUS, each at most once");
            }
        } while (position <= context.stop.getTokenIndex());
    }

    private void change() {
        if (mustChangePassword == null && take("CHANGE")) {
            mustChangePassword = !take("NOT");
            expect("REQUIRED");
        }
    }

    private boolean nameIfExists() {
        name();
        return take("IF EXISTS");
    }

    private void names() {
        do {
            name();
        } while (take(","));
    }

    private void name() {
        argument(Tokens.isName(current().getType()) ? Tokens.name(current().getText()) : null, "a name or a parameter");
    }

    private void password() {
        argument(
                current().getType() == CypherLexer.STRING ? builders.value(current()) : null,
                "a password in quotes, or a parameter");
    }

    private void argument(@Nullable Object constant, String description) {
        if (constant == null && current().getType() != CypherLexer.PARAMETER) {
            throw expected(description);
        }
        arguments.add(
                constant == null
                        ? AtomBuilder.parameter(current())
                        : new Expression.Constant(constant, Tokens.span(current())));
        position++;
    }

    private void expect(String words) {
        if (!take(words)) {
            throw expected(words);
        }
    }

    private boolean take(String words) {
        boolean found = isAt(words);
        if (found) {
            position += words.split(" ", -1).length;
        }
        return found;
    }

    /// The end of the text is a token that matches no word, so this stops there.
    private boolean isAt(String words) {
        int at = position;
        for (String word : words.split(" ", -1)) {
            if (!Tokens.keyword(builders.source.token(at++)).equals(word)) {
                return false;
            }
        }
        return true;
    }

    private Token current() {
        return builders.source.token(position);
    }

    private WeftException expected(String what) {
        return builders.source.syntaxError(Tokens.span(current()), "Invalid input: expected " + what);
    }
}
