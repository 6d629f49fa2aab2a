package dev.weft.cypher.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// All the users at one moment. It is stored as a line of text for each, with tabs between the fields:
///
/// ```
/// name   password hash   roles, with commas   whether the password must change   whether suspended
/// ```
final class Roster {
    static final Roster EMPTY = new Roster(List.of());

    private final SortedMap<String, Account> byName = new TreeMap<>();
    private final Map<Long, Account> byId = new HashMap<>();

    private Roster(List<Account> accounts) {
        for (Account account : accounts) {
            byName.put(account.name(), account);
            byId.put(account.id(), account);
        }
    }

    static Roster decode(byte[] stored) {
        return new Roster(new String(stored, UTF_8).lines().map(Roster::decodeAccount).toList());
    }

    byte[] encode() {
        return accounts().stream().map(Roster::encodeAccount).collect(Collectors.joining()).getBytes(UTF_8);
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }

    /// In the order of their names.
    Collection<Account> accounts() {
        return byName.values();
    }

    @Nullable Account named(String name) {
        return byName.get(name);
    }

    @Nullable Account withId(long id) {
        return byId.get(id);
    }

    /// Without the account of that name, if any, and with the new one, if any.
    Roster replace(String name, @Nullable Account successor) {
        Stream<Account> others = accounts().stream().filter(account -> !account.name().equals(name));
        return new Roster(Stream.concat(others, Stream.ofNullable(successor)).toList());
    }

    private static String encodeAccount(Account account) {
        String roles = account.roles().stream().map(Role::name).sorted().collect(Collectors.joining(","));
        return "%s\t%s\t%s\t%b\t%b\n"
                .formatted(
                        account.name(),
                        account.password().encode(),
                        roles,
                        account.mustChangePassword(),
                        account.suspended());
    }

    private static Account decodeAccount(String line) {
        String[] fields = line.split("\t", -1);
        return new Account(
                fields[0],
                PasswordHash.decode(fields[1]),
                Stream.of(fields[2].split(","))
                        .filter(role -> !role.isEmpty())
                        .map(Role::valueOf)
                        .collect(Collectors.toSet()),
                Boolean.parseBoolean(fields[3]),
                Boolean.parseBoolean(fields[4]));
    }
}
