package dev.weft.api;

/// Someone who has logged in from the network. [Users#logIn] makes one, and [TransactionOptions#withClient] holds a
/// transaction to what it may do.
public interface Client {
    /// Such as `bolt-7`.
    String connectionId();

    /// Such as `127.0.0.1:50412`.
    String address();

    /// Empty where no password is required.
    String userName();

    /// For a tool that offers only what would be allowed.
    boolean mayWrite();

    /// Whether it may manage users, and see and stop their transactions.
    boolean mayAdminister();

    /// Until it has, it can do nothing else.
    boolean mustChangePassword();

    /// Fails if the user has been dropped or suspended since the login, or a password has become required.
    void requireLoggedIn();
}
