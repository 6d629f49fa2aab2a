package dev.weft.bolt;

import dev.weft.api.Product;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

/// The names that the one graph answers to, because tools hard-code them. Through `system` only users can be changed.
enum DatabaseName {
    HOME(Product.DATABASE),
    SYSTEM(Product.SYSTEM_DATABASE);

    private final String text;

    DatabaseName(String text) {
        this.text = text;
    }

    /// The database that a request asks for.
    static DatabaseName of(Options options) {
        if (options.text("imp_user") != null) {
            throw new WeftException(ErrorCode.ARGUMENT, "Impersonation is not supported. Log in as that user.");
        }
        String name = options.text("db");
        if (name == null || name.isEmpty() || name.equalsIgnoreCase(HOME.text)) {
            return HOME;
        }
        if (name.equalsIgnoreCase(SYSTEM.text)) {
            return SYSTEM;
        }
        throw new WeftException(
                ErrorCode.DATABASE_NOT_FOUND,
                "The database '" + name + "' does not exist. Leave the name out, or use '" + HOME.text + "'.");
    }

    String text() {
        return text;
    }
}
