package dev.weft.engine.token;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/// The tokens of one kind of name: labels, relationship types or property keys.
public final class Names {
    private static final int MOST_NAMES = 1 << 22;
    private static final int LONGEST_NAME = 16_383;

    private final Interner<String> names;
    private final String kind;

    Names(String kind, LongConsumer charge) {
        this.names = new Interner<>(name -> charge.accept(Tokens.ENTRY_BYTES + name.length()));
        this.kind = kind;
    }

    /// The name's token, or [Interner#ABSENT] if nothing has ever had this name.
    public int find(String name) {
        return names.find(name);
    }

    public int intern(String name) {
        if (name.isEmpty() || name.length() > LONGEST_NAME || name.indexOf('\0') >= 0) {
            throw new WeftException(
                    ErrorCode.TOKEN_NAME,
                    "'%.40s' is not a valid %s. It needs 1 to %d characters, and no null byte."
                            .formatted(name, kind, LONGEST_NAME));
        }
        int token = names.intern(name, MOST_NAMES);
        if (token == Interner.ABSENT) {
            throw new WeftException(
                    ErrorCode.STORE_LIMIT,
                    "'%s' would be one %s too many: a database has at most %d. Store such data as values instead."
                            .formatted(name, kind, MOST_NAMES));
        }
        return token;
    }

    /// In the order of their tokens.
    public List<String> all() {
        return IntStream.range(0, size()).mapToObj(this::name).toList();
    }

    public int size() {
        return names.size();
    }

    public String name(int token) {
        return names.get(token);
    }
}
